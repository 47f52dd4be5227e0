// The loader of index.html. It fetches the playground's script and its wasm side by side, and shows how far they are.

import { load } from "tickscope:app";
import { compileWasm } from "./assets.ts";
import { tooOld } from "./browsers.ts";
import { reasonOf } from "./failure.ts";

const container = document.getElementById("playground");
const progress = container?.querySelector("progress");
if (!container || !progress) throw new Error("This page has no place for the playground");

try {
  const fault = tooOld();
  if (fault) throw new Error(fault);
  progress.value = 0;
  const module = compileWasm((share) => (progress.value = share));
  await Promise.all([module, load().then(({ openPage }) => openPage(container, module))]);
} catch (error) {
  const message = Object.assign(document.createElement("p"), { role: "alert" });
  message.textContent = tooOld() ?? `Tickscope could not start. Reload the page to try again. (${reasonOf(error)})`;
  // Once the playground has begun to mount, only its shadow root shows.
  (container.shadowRoot ?? progress.parentElement)?.replaceChildren(message);
}
