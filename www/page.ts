// The standalone page: one playground that fills the window and takes its keys.

import { startSpareWorker } from "./host.ts";
import { mountPlayground, styleSheet } from "./playground.ts";
import { openStorage } from "./project/browser-storage.ts";
import { createDatabase } from "./project/database.ts";
import { watchAddressBar } from "./sharing.ts";

export async function openPage(container: HTMLElement, download: Promise<WebAssembly.Module>): Promise<void> {
  // The script arrives long before the wasm, and these need no wasm.
  startSpareWorker();
  createDatabase();
  styleSheet();
  const module = await download;
  await mountPlayground(container, module, { keys: document, storage: await openStorage(), addressBar: await watchAddressBar() });
}
