// The loader of index.html. It fetches the playground's script and its wasm side by side, and shows how far they are.

import { load } from "tickscope:app";
import { compileWasm } from "./assets.ts";
import { reasonOf } from "./failure.ts";

const container = document.getElementById("playground");
const progress = container?.querySelector("progress");
if (!container || !progress) throw new Error("This page has no place for the playground");

try {
  progress.value = 0;
  const [{ openPage }, module] = await Promise.all([load(), compileWasm((share) => (progress.value = share))]);
  await openPage(container, module);
} catch (error) {
  const message = Object.assign(document.createElement("p"), { role: "alert" });
  message.textContent = `Tickscope could not start. Reload the page to try again. (${reasonOf(error)})`;
  // Once the playground has begun to mount, only its shadow root shows.
  (container.shadowRoot ?? progress.parentElement)?.replaceChildren(message);
}
