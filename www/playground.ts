// Puts a playground in a shadow root, so that several can share a page and none meets its styles.

import init, { mount } from "../pkg/tickscope_wasm.js";
import { compileWasm } from "./assets.ts";
import { editorBridge } from "./editor/index.ts";
import { keepFocus } from "./focus.ts";
import { createHost, type HostOptions } from "./host.ts";
import styles from "./styles/playground.css";

export { Embedded, EmbedSource } from "../pkg/tickscope_wasm.js";
export type { Host } from "./host.ts";
export { createHost, editorBridge, keepFocus };

let loading: Promise<[WebAssembly.Module, CSSStyleSheet]> | undefined;
let sheet: CSSStyleSheet | undefined;

export async function mountPlayground(container: HTMLElement, module: WebAssembly.Module, options: HostOptions): Promise<void> {
  await init({ module_or_path: module });
  const root = Object.assign(document.createElement("div"), { className: "root" });
  const host = createHost(module, root, options);
  const shadow = container.attachShadow({ mode: "open" });
  shadow.adoptedStyleSheets = [styleSheet()];
  keepFocus(shadow.appendChild(root));
  mount(root, host, editorBridge);
  container.replaceChildren();
}

/** The compiled module and the styles, made once for all the embeds of a page. After a failure the next call tries again. */
export function loadShared(): Promise<[WebAssembly.Module, CSSStyleSheet]> {
  return (loading ??= load().catch((error: unknown) => {
    loading = undefined;
    throw error;
  }));
}

async function load(): Promise<[WebAssembly.Module, CSSStyleSheet]> {
  const module = await compileWasm();
  await init({ module_or_path: module });
  return [module, styleSheet()];
}

/** Parsed at the first call. */
export function styleSheet(): CSSStyleSheet {
  if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(styles);
  return sheet;
}
