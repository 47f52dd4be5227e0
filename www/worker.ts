// Runs a session or a sweep off the page's thread. The first message says which; the rest are requests,
// bring parts of the module, or say whether to rest.

import { initSync, SessionWorker, SweepWorker } from "../pkg/tickscope_wasm.js";
import type { PartsMessage, WorkerStart } from "./host.ts";
import { Parts } from "./parts.ts";

let parts: Parts | undefined;
/** The job waits for its first request, before which the page has sent the parts that it has. */
let createJob: (() => SessionWorker | SweepWorker) | undefined;
let job: SessionWorker | SweepWorker | undefined;

// Each slice of work is a task of its own, so that requests get in between. A timer would add 4 ms to each.
const slices = new MessageChannel();
let isSliceDue = false;
let isResting = false;

self.onmessage = ({ data }: MessageEvent<WorkerStart | PartsMessage | Uint8Array | boolean>) => {
  if (data instanceof Uint8Array) {
    job ??= createJob?.();
    answer(job?.handle(data));
  } else if (typeof data === "boolean") {
    isResting = data;
    answer(undefined);
  } else if ("loaded" in data) {
    for (const [name, part] of data.loaded) parts?.add(name, part);
  } else {
    parts = new Parts(data.module, initSync({ module: data.module }), data.addresses, shareParts);
    createJob = () => (data.job === "sweep" ? new SweepWorker() : new SessionWorker());
  }
};

slices.port1.onmessage = () => {
  isSliceDue = false;
  if (!isResting) answer(job?.work());
};

/** The page passes them on to its other workers. */
function shareParts(): void {
  if (parts) self.postMessage({ loaded: parts.loaded } satisfies PartsMessage);
}

function answer(bytes: Uint8Array | undefined): void {
  if (bytes) self.postMessage(bytes, { transfer: [bytes.buffer] });
  if (job?.hasWork() && !isSliceDue) {
    isSliceDue = true;
    slices.port2.postMessage(null);
  }
}
