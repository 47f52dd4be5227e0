// The host of an embedded playground. It leaves the page's storage and drops alone, and can rest.

import { createHost, type Host } from "../playground.ts";
import { noStorage } from "../project/storage.ts";

export interface EmbedHost extends Host {
  /** While it rests, no frame is asked for and its workers do nothing. */
  rest(isResting: boolean): void;
  /** No callback comes after this. */
  close(): void;
}

export function createEmbedHost(module: WebAssembly.Module, keys: HTMLElement, isStill: () => boolean): EmbedHost {
  const life = new AbortController();
  // Drops are heard on an element that is not in the page.
  const host = createHost(module, document.createElement("div"), { keys, storage: noStorage, signal: life.signal });
  let worker: ReturnType<Host["startWorker"]> | undefined;
  let isResting = false;
  let waiting: FrameRequestCallback[] = [];

  const requestFrame = (callback: FrameRequestCallback): void => {
    if (isResting) waiting.push(callback);
    else host.requestFrame((now) => life.signal.aborted || (isResting ? waiting.push(callback) : callback(now)));
  };

  return {
    ...host,
    requestFrame,
    prefersStillness: () => isStill() || host.prefersStillness(),

    startWorker(onAnswer, onFailure) {
      worker = host.startWorker(onAnswer, onFailure);
      worker.rest(isResting);
      return worker;
    },

    rest(shouldRest) {
      if (shouldRest === isResting) return;
      isResting = shouldRest;
      worker?.rest(isResting);
      const due = waiting;
      waiting = [];
      due.forEach(requestFrame);
    },

    close: () => life.abort(),
  };
}
