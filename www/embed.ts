// Defines <tick-scope>. This loader only holds the element's place, and fetches the rest once one is in view.
// It has no imports, exports or `import.meta` once bundled, so it runs as a module and as a classic script.

import * as app from "tickscope:app";
import type { Embed } from "./embed/embedded.ts";
import styles from "./styles/embed-frame.css";

// A classic script from another origin may not import by a relative address.
const classicScript = document.currentScript;
const loadApp: typeof app.load = () =>
  classicScript instanceof HTMLScriptElement && classicScript.src
    ? import(/* @vite-ignore */ new URL(app.name, classicScript.src).href)
    : app.load();

/** An element that is in view while the page is still arriving may have only half of its script. */
const parsed = new Promise((resolve) => {
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", resolve);
  else resolve(undefined);
});

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

class TickScope extends HTMLElement {
  static observedAttributes = ["example", "src", "link", "view", "fps", "speed", "theme", "readonly", "autoplay", "playground"];

  readonly #frame = document.createElement("div");
  readonly #sight = new IntersectionObserver((entries) => {
    this.#isInView = entries.at(-1)?.isIntersecting ?? false;
    void this.#refresh();
  });
  #isInView = false;
  #embed?: Embed;

  constructor() {
    super();
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [sheet];
    shadow.append(this.#frame);
    this.#frame.className = "embed";
    this.#say();
  }

  connectedCallback(): void {
    this.#sight.observe(this);
  }

  disconnectedCallback(): void {
    this.#sight.disconnect();
    // A move is a removal and an insertion, and keeps the reader's work.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#embed?.close();
      this.#embed = undefined;
      this.#isInView = false;
      this.#say();
    });
  }

  attributeChangedCallback(): void {
    void this.#refresh();
  }

  async #refresh(): Promise<void> {
    // Attributes that are set together are read together.
    await parsed;
    // A page that declares its colour scheme, as one with a theme switch does, knows better than the system.
    this.#frame.classList.toggle("follows-page", getComputedStyle(this).colorScheme !== "normal");
    try {
      if (!this.#embed && this.#isInView) {
        const { Embed } = await loadApp();
        if (this.isConnected) this.#embed ??= new Embed(this, this.#frame, (fault) => this.#say(fault));
      }
      this.#embed?.refresh(this.#isInView);
    } catch (error) {
      this.#say(`Its code did not load. From another origin, it must be served with CORS. If it was just updated, reload the page. (${String(error)})`);
    }
  }

  /** Below a fault the element's own content shows, so that its script can still be read. */
  #say(fault?: string): void {
    const message = document.createElement("div");
    const text = message.appendChild(document.createElement("p"));
    message.className = "embed-message";
    text.textContent = fault ? `Tickscope cannot show this. ${fault}` : "Loading Tickscope…";
    if (fault) {
      text.role = "alert";
      message.append(document.createElement("slot"));
    }
    this.#frame.querySelector(".embed-message")?.remove();
    this.#frame.append(message);
  }
}

if (!customElements.get("tick-scope")) customElements.define("tick-scope", TickScope);
