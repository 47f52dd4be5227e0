// Puts a playground in a shadow root, so that several can share a page and none meets its styles.

import init, { mount } from "../pkg/tickscope_wasm.js";
import { compileAsset } from "./assets.ts";
import { editorBridge } from "./editor/index.ts";
import { keepFocus } from "./focus.ts";
import { createHost, type HostOptions } from "./host.ts";
import styles from "./styles/playground.css";

// The page and the embed both reach the playground's code through this module, which is built as a file of its own.
export { Embedded, EmbedSource } from "../pkg/tickscope_wasm.js";
export type { Host } from "./host.ts";
export { createHost, editorBridge, keepFocus };

let loading: Promise<[WebAssembly.Module, CSSStyleSheet]> | undefined;

export async function mountPlayground(container: HTMLElement, options: HostOptions): Promise<void> {
  const [module, sheet] = await loadShared();
  const root = Object.assign(document.createElement("div"), { className: "root" });
  const host = createHost(module, root, options);
  const shadow = container.attachShadow({ mode: "open" });
  shadow.adoptedStyleSheets = [sheet];
  keepFocus(shadow.appendChild(root));
  mount(root, host, editorBridge);
  container.replaceChildren();
}

/** The compiled module and the styles, fetched once. After a failure the next call tries again. */
export function loadShared(): Promise<[WebAssembly.Module, CSSStyleSheet]> {
  return (loading ??= load().catch((error: unknown) => {
    loading = undefined;
    throw error;
  }));
}

async function load(): Promise<[WebAssembly.Module, CSSStyleSheet]> {
  const module = await compileAsset("tickscope_wasm_bg.wasm");
  await init({ module_or_path: module });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  return [module, sheet];
}
