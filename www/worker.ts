// Runs a session, or some of a search's jobs, off the page's thread. The first message says which; the rest are
// requests, or say whether to rest.

import { initSync, SearchWorker, SessionWorker } from "../pkg/tickscope_wasm.js";
import type { WorkerStart } from "./host.ts";

let job: SessionWorker | SearchWorker | undefined;

// Each slice of a session's work is a task of its own, so that requests get in between. A timer would add 4 ms to each.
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
    job = data.job === "search" ? startSearching() : new SessionWorker();
  }
};

slices.port1.onmessage = () => {
  isSliceDue = false;
  if (!isResting && job instanceof SessionWorker) answer(job.work());
};

/** An empty answer is a heartbeat. A job gives them as it goes, and the timer while the worker waits for the others. */
function startSearching(): SearchWorker {
  const beat = () => self.postMessage(new Uint8Array());
  setInterval(beat, 250);
  return new SearchWorker(beat);
}

function answer(bytes: Uint8Array | undefined): void {
  if (bytes) self.postMessage(bytes, { transfer: [bytes.buffer] });
  if (job instanceof SessionWorker && job.hasWork() && !isSliceDue) {
    isSliceDue = true;
    slices.port2.postMessage(null);
  }
}
