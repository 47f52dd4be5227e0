// Runs a session or a sweep off the page's thread. The first message says which; the rest are requests, or say
// whether to rest.

import { initSync, SessionWorker, SweepWorker } from "../pkg/tickscope_wasm.js";
import type { WorkerStart } from "./host.ts";

let job: SessionWorker | SweepWorker | undefined;

// Each slice of work is a task of its own, so that requests get in between. A timer would add 4 ms to each.
const slices = new MessageChannel();
let isSliceDue = false;
let isResting = false;

self.onmessage = ({ data }: MessageEvent<WorkerStart | Uint8Array | boolean>) => {
  if (data instanceof Uint8Array) {
    answer(job?.handle(data));
  } else if (typeof data === "boolean") {
    isResting = data;
    answer(undefined);
  } else {
    initSync({ module: data.module });
    job = data.job === "sweep" ? new SweepWorker() : new SessionWorker();
  }
};

slices.port1.onmessage = () => {
  isSliceDue = false;
  if (!isResting) answer(job?.work());
};

function answer(bytes: Uint8Array | undefined): void {
  if (bytes) self.postMessage(bytes, { transfer: [bytes.buffer] });
  if (job?.hasWork() && !isSliceDue) {
    isSliceDue = true;
    slices.port2.postMessage(null);
  }
}
