// Runs a session off the page's thread. The first message is the compiled module; the rest are batches of requests.

import { initSync, SessionWorker } from "../pkg/tickscope_wasm.js";

let session: SessionWorker | undefined;

// Each slice of work is a task of its own, so that requests get in between. A timer would add 4 ms to each.
const slices = new MessageChannel();
let isSliceDue = false;

self.onmessage = ({ data }: MessageEvent<WebAssembly.Module | Uint8Array>) => {
  if (data instanceof Uint8Array) {
    answer(session?.handle(data));
  } else {
    initSync({ module: data });
    session = new SessionWorker();
  }
};

slices.port1.onmessage = () => {
  isSliceDue = false;
  answer(session?.work());
};

function answer(bytes: Uint8Array | undefined): void {
  if (bytes) self.postMessage(bytes, { transfer: [bytes.buffer] });
  if (session?.hasWork() && !isSliceDue) {
    isSliceDue = true;
    slices.port2.postMessage(null);
  }
}
