// Runs a playground in a <tick-scope>, and keeps it in step with the element's attributes and content.

import { tooOld } from "../browsers.ts";
import { reasonOf } from "../failure.ts";
import { encodeLink } from "../link.ts";
import { editorBridge, Embedded, EmbedSource, keepFocus, loadShared } from "../playground.ts";
import styles from "../styles/embed.css";
import { Bar } from "./bar.ts";
import { createEmbedHost, type EmbedHost } from "./host.ts";
import { checked, loadSource, wantedBy } from "./source.ts";

interface Options {
  fps: number | undefined;
  readOnly: boolean;
  autoplay: boolean;
}

interface Running {
  app: Embedded;
  host: EmbedHost;
  root: HTMLElement;
  options: Options;
}

/** Chromium opens no longer address. */
const longestAddress = 2 * 1024 * 1024;
const compactSheet = new CSSStyleSheet();
compactSheet.replaceSync(styles);

export class Embed {
  readonly #element: HTMLElement;
  readonly #frame: HTMLElement;
  readonly #showFault: (fault: string) => void;
  readonly #life = new AbortController();
  readonly #content = new MutationObserver(() => this.refresh(this.#isInView));
  readonly #bar = new Bar({ reset: () => this.#reset(), address: () => this.#address() });
  /** The latest source asked for. It is kept after a failure too, so that scrolling does not fetch it again. */
  #loading?: { key: string; source: Promise<EmbedSource>; stop: AbortController };
  #shown?: EmbedSource;
  #running?: Running;
  #isInView = false;
  #updates = 0;

  constructor(element: HTMLElement, frame: HTMLElement, showFault: (fault: string) => void) {
    this.#element = element;
    this.#frame = frame;
    this.#showFault = showFault;
    this.#content.observe(element, { childList: true, characterData: true, subtree: true, attributeFilter: ["data-file"] });
    keepInputApart(frame, this.#life.signal);
  }

  refresh(isInView: boolean): void {
    this.#isInView = isInView;
    if (!isInView) this.#running?.host.rest(true);
    const update = ++this.#updates;
    this.#update(() => update === this.#updates).catch((error: unknown) => {
      if (update !== this.#updates) return;
      // The reader's work waits behind the message until the attribute is mended.
      this.#running?.host.rest(true);
      this.#showFault(reasonOf(error));
    });
  }

  close(): void {
    this.#updates++;
    this.#life.abort();
    this.#loading?.stop.abort();
    this.#content.disconnect();
    this.#stop();
    this.#bar.element.remove();
  }

  async #update(isLatest: () => boolean): Promise<void> {
    const fault = tooOld();
    if (fault) throw new Error(fault);
    const element = this.#element;
    const [module, sheet] = await loadShared().catch((error: unknown) => {
      throw new Error(`Its simulator did not load. (${reasonOf(error)})`);
    });
    if (!isLatest()) return;
    const options = optionsOf(element);
    const wanted = wantedBy(element);
    const key = JSON.stringify(wanted);
    if (key !== this.#loading?.key) {
      if (!this.#isInView) return;
      this.#loading?.stop.abort();
      const stop = new AbortController();
      this.#loading = { key, source: loadSource(wanted, stop.signal), stop };
    }
    const source = await this.#loading.source;
    if (!isLatest() || (source !== this.#shown && !this.#isInView)) return;

    const shadow = element.shadowRoot;
    if (shadow && !shadow.adoptedStyleSheets.includes(sheet)) {
      shadow.adoptedStyleSheets = [sheet, ...shadow.adoptedStyleSheets, compactSheet];
    }
    this.#frame.querySelector(".embed-message")?.remove();
    if (this.#running && source === this.#shown) apply(this.#running, options);
    else this.#start(module, source, options);
    this.#running?.host.rest(!this.#isInView);
  }

  #start(module: WebAssembly.Module, source: EmbedSource, options: Options): void {
    this.#stop();
    if (!this.#bar.element.isConnected) this.#frame.prepend(this.#bar.element);
    const root = this.#frame.appendChild(document.createElement("div"));
    const caption = source.caption();
    // A click anywhere inside gives it the keys.
    Object.assign(root, { className: "root", tabIndex: -1, role: "group", ariaLabel: `Tickscope: ${caption[0]}` });
    const host = createEmbedHost(module, root, () => !this.#element.hasAttribute("autoplay"));
    keepFocus(root);
    const app = new Embedded(root, host, editorBridge, source, options.fps);
    app.setReadOnly(options.readOnly);
    this.#running = { app, host, root, options };
    this.#shown = source;
    this.#bar.caption(caption);
    // Yew creates the component once this task's own work is done.
    setTimeout(() => this.#running && void this.#bar.freshen());
  }

  #stop(): void {
    const running = this.#running;
    this.#running = undefined;
    running?.host.close();
    running?.app.destroy();
    running?.root.remove();
  }

  #reset(): void {
    this.#shown = undefined;
    this.refresh(this.#isInView);
  }

  async #address(): Promise<string> {
    const url = playgroundOf(this.#element);
    const json = this.#running?.app.openingJson();
    if (json) url.hash = await encodeLink(json);
    if (url.href.length > longestAddress) throw new Error("it is too large for a link");
    return url.href;
  }
}

function optionsOf(element: HTMLElement): Options {
  checked("theme", element.getAttribute("theme") ?? "auto", (theme) => {
    if (!["light", "dark", "auto"].includes(theme)) throw new Error("it must be `light`, `dark` or `auto`");
  });
  playgroundOf(element);
  const fps = element.getAttribute("fps");
  return {
    fps: fps === null ? undefined : checked("fps", fps, (text) => EmbedSource.parseFps(text)),
    readOnly: element.hasAttribute("readonly"),
    autoplay: element.hasAttribute("autoplay"),
  };
}

/** By default the playground is the page beside the folder that this file is in. */
function playgroundOf(element: HTMLElement): URL {
  const here = import.meta.url;
  return checked("playground", element.getAttribute("playground") ?? new URL("../index.html", here).href, (address) => {
    const url = new URL(address, document.baseURI);
    if (!/^(https?|file):$/.test(url.protocol)) throw new Error("it must be the address of a page");
    return url;
  });
}

/** Passes on only what has changed, since the reader may have set the rest. */
function apply(running: Running, options: Options): void {
  const { app, host, options: old } = running;
  if (options.fps !== old.fps) app.setFps(options.fps);
  if (options.readOnly !== old.readOnly) app.setReadOnly(options.readOnly);
  if (options.autoplay !== old.autoplay) app.setPlaying(!host.prefersStillness());
  running.options = options;
}

function keepInputApart(frame: HTMLElement, signal: AbortSignal): void {
  // To the page, a key typed in the editor comes from a plain element, so its shortcuts would take it.
  for (const type of ["keydown", "keypress", "keyup"] as const) {
    frame.addEventListener(type, (event) => event.key === "Tab" || event.stopPropagation(), { signal });
  }
  // The wheel scrolls the page past a map until the reader has chosen that map, or pinches it.
  const passWheel = (event: WheelEvent) => {
    const map = event.target instanceof Element ? event.target.closest(".map-surface") : null;
    if (map && !event.ctrlKey && !map.matches(":focus")) event.stopPropagation();
  };
  frame.addEventListener("wheel", passWheel, { capture: true, passive: true, signal });
}
