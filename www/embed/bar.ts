// The bar above an embed. It outlives a reset, so the focus stays on its button.

import { reasonOf } from "../failure.ts";

export interface BarActions {
  reset(): void;
  /** Where the playground opens with what is on screen now. */
  address(): Promise<string>;
}

export class Bar {
  readonly element = make("div", { className: "embed-bar" });
  readonly #title = make("b");
  readonly #hint = make("p");
  readonly #fault = make("p", { role: "alert" });
  readonly #open = make("a", { className: "button", target: "_blank", rel: "noopener" });
  readonly #actions: BarActions;

  constructor(actions: BarActions) {
    this.#actions = actions;
    const reset = make("button", { className: "button", type: "button", title: "Undo every change and start again" });
    reset.append(icon("M3 8a5 5 0 1 0 1.7-3.75L3 6M3 2.5V6h3.5"), make("span", { className: "wide-only" }, "Reset"));
    reset.onclick = () => actions.reset();

    this.#open.append(make("span", {}, "Open in playground"), icon("M5 11l6-6M6 4.5h5.5V10"));
    // Packing a link takes a moment, so it is kept fresh for a middle click or a copy, and made anew for a click.
    this.#open.onpointerenter = this.#open.onfocus = () => void this.freshen();
    this.#open.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
      event.preventDefault();
      void this.freshen().then((isFresh) => isFresh && open(this.#open.href, "_blank", "noopener"));
    };
    this.element.append(icon("M2 3.5h7M5 8h6M9 12.5h5"), this.#title, reset, this.#open, this.#hint, this.#fault);
  }

  caption([title = "", hint = ""]: string[]): void {
    this.#title.textContent = this.#title.title = title;
    this.#hint.textContent = hint;
    this.#fault.textContent = "";
  }

  async freshen(): Promise<boolean> {
    try {
      this.#open.href = await this.#actions.address();
      this.#fault.textContent = "";
      return true;
    } catch (error) {
      this.#fault.textContent = `This cannot be opened in the playground: ${reasonOf(error)}.`;
      return false;
    }
  }
}

function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  text = "",
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.textContent = text;
  return Object.assign(element, properties);
}

function icon(outline: string): SVGElement {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("class", "icon");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.ariaHidden = "true";
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", outline);
  return svg;
}
