// Loads the parts that a release's wasm is cut into, on the page and in its workers. xtask/src/split cuts them.

import { onMissingPart } from "../pkg/tickscope_wasm.js";

/** Where each part is, in the order by which the core asks for them. A module that is whole has none. */
export type PartAddresses = [name: string, url: string][];

export class Parts {
  readonly addresses: PartAddresses;
  /** The parts that are in place, by name. */
  readonly loaded = new Map<string, WebAssembly.Module>();
  readonly #core: WebAssembly.ModuleImports;
  readonly #build: string | undefined;

  /** `onDownload` is called when a part has had to be downloaded on demand. */
  constructor(core: WebAssembly.Module, exports: object, addresses: PartAddresses, onDownload?: () => void) {
    this.addresses = addresses;
    this.#core = exports as WebAssembly.ModuleImports;
    this.#build = labelOf(core, "build");
    onMissingPart((index: number, slot: number) => this.#loadNow(index, slot) && onDownload?.());
  }

  has(name: string): boolean {
    return this.loaded.has(name) || !this.addresses.some(([known]) => known === name);
  }

  /** Puts its functions and constants into the running core. */
  add(name: string, part: WebAssembly.Module): void {
    if (this.has(name)) return;
    if (labelOf(part, "build") !== this.#build) throw new Error("the site has been updated, so reload the page");
    new WebAssembly.Instance(part, { core: this.#core });
    this.loaded.set(name, part);
  }

  /** The caller is in the middle of a wasm function and cannot wait for a promise. In a worker that harms nobody. */
  #loadNow(index: number, slot: number): boolean {
    const [name, url] = this.addresses[index] ?? [];
    if (!name || !url || this.has(name)) return false;
    const cause = `to load "${name}", for the function in slot ${slot}`;
    if ("document" in self) console.warn(`Tickscope blocked the page ${cause}`);
    else console.debug(`Tickscope's worker paused ${cause}`);
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    // A page may not ask for bytes like this, but in this character set each byte is one character.
    request.overrideMimeType("text/plain; charset=x-user-defined");
    try {
      request.send();
      if (request.status !== 200) throw new Error(`status ${request.status}`);
    } catch (error) {
      throw new Error(`${url} could not be downloaded`, { cause: error });
    }
    const text = request.responseText;
    this.add(name, new WebAssembly.Module(new Uint8Array(text.length).map((_, at) => text.charCodeAt(at))));
    return true;
  }
}

/** The text of a custom section. */
export function labelOf(module: WebAssembly.Module, section: "build" | "parts"): string | undefined {
  const [bytes] = WebAssembly.Module.customSections(module, section);
  return bytes && new TextDecoder().decode(bytes);
}
