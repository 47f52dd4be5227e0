// The standalone page: one playground that fills the window and takes its keys.

import { mountPlayground } from "./playground.ts";
import { openStorage } from "./project/browser-storage.ts";
import { watchAddressBar } from "./sharing.ts";

export async function openPage(container: HTMLElement, module: WebAssembly.Module): Promise<void> {
  await mountPlayground(container, module, { keys: document, storage: await openStorage(), addressBar: await watchAddressBar() });
}
