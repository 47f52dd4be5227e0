// The standalone page: one playground that fills the window and takes its keys.

import { mountPlayground } from "./playground.ts";
import { openStorage } from "./project/browser-storage.ts";
import { watchAddressBar } from "./sharing.ts";

const container = document.getElementById("playground");
if (container) {
  try {
    await mountPlayground(container, { keys: document, storage: await openStorage(), addressBar: await watchAddressBar() });
  } catch (error) {
    const message = document.createElement("p");
    message.textContent = `Tickscope could not start: ${String(error)}`;
    (container.shadowRoot ?? container).replaceChildren(message);
  }
}
