// What a playground needs from the page around it. src/web/host.rs is the other side.

import workerSource from "tickscope:worker";
import { failureReason } from "./failure.ts";
import { createLessonHost, type LessonHost } from "./lessons.ts";
import type { WorkStorage } from "./project/storage.ts";
import { createTransfer, type Transfer } from "./project/transfer.ts";
import { createSharing, type AddressBar, type Sharing } from "./sharing.ts";

export interface HostOptions {
  /** Where shortcuts are heard: the document, or the playground's own element. */
  keys: EventTarget;
  storage: WorkStorage;
  /** Without it, links in the page's address are left alone. */
  addressBar?: AddressBar;
  /** Ends its listeners and timers. */
  signal?: AbortSignal;
}

export interface Host extends LessonHost, Transfer, Sharing, WorkStorage {
  startWorker(onAnswer: (answer: Uint8Array) => void, onFailure: OnFailure): WorkerLine;
  startSearcher(onAnswer: (answer: Uint8Array) => void, onFailure: OnFailure): WorkerLine;
  mostSearchers(): number;
  requestFrame(callback: FrameRequestCallback): void;
  afterIdling(milliseconds: number, callback: () => void): void;
  afterPause(milliseconds: number, callback: () => void): void;
  prefersStillness(): boolean;
  readChosenFile(change: Event, most: number, take: (bytes?: Uint8Array) => void): void;
  onKey(take: (key: string) => boolean): void;
}

/** A worker's first message. */
export interface WorkerStart {
  module: WebAssembly.Module;
  job: "session" | "search";
}

type OnFailure = (reason: string) => void;

interface WorkerLine {
  send(batch: Uint8Array): void;
  /** Holds back or resumes the work that it does between requests. */
  rest(isResting: boolean): void;
  stop(): void;
}

/** As for the session's worker, in src/web/connection.rs. */
const patienceSeconds = 15;

let workerUrl: string | undefined;
let spareWorker: Worker | undefined;

export function createHost(module: WebAssembly.Module, root: HTMLElement, options: HostOptions): Host {
  const { keys, storage, signal } = options;
  return {
    ...storage,
    ...createTransfer(root),
    ...createSharing(options.addressBar),
    ...createLessonHost(keys === document),
    afterIdling: pauseTimer(signal),
    afterPause: pauseTimer(signal),
    readChosenFile(change, most, take) {
      const input = change.target as HTMLInputElement;
      const file = input.files?.[0];
      // Or the same file could not be chosen again once the game has written more.
      input.value = "";
      if (!file) return;
      if (file.size > most) take();
      else file.arrayBuffer().then((bytes) => take(new Uint8Array(bytes)), () => take());
    },
    startWorker: (onAnswer, onFailure) => startWorker({ module, job: "session" }, onAnswer, onFailure),
    startSearcher: (onAnswer, onFailure) => startSearcher({ module, job: "search" }, onAnswer, onFailure),
    mostSearchers,
    requestFrame: (callback) => void requestAnimationFrame(callback),
    prefersStillness: () => matchMedia("(prefers-reduced-motion: reduce)").matches,

    onKey(take) {
      const listener = (event: Event) => {
        if (!(event instanceof KeyboardEvent) || !isSpare(event)) return;
        const isNamed = event.key.length > 1;
        const key = isNamed ? `${event.shiftKey ? "Shift+" : ""}${event.key}` : event.key.toLowerCase();
        if (take(key)) event.preventDefault();
      };
      keys.addEventListener("keydown", listener, { signal });
    },
  };
}

/** Starts the next worker's thread ahead of need. A new thread cannot start while the page is busy, as it is in mounting. */
export function startSpareWorker(): void {
  spareWorker = newWorker();
  // The worker that is started in its place meets the same fault, and reports it.
  spareWorker.onerror = () => (spareWorker = undefined);
}

function newWorker(): Worker {
  return new Worker((workerUrl ??= URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }))));
}

function startWorker(start: WorkerStart, onAnswer: (answer: Uint8Array) => void, onFailure: OnFailure): WorkerLine {
  const worker = spareWorker ?? newWorker();
  spareWorker = undefined;
  worker.onmessage = ({ data }: MessageEvent<Uint8Array>) => onAnswer(data);
  worker.onerror = (event) => {
    event.preventDefault();
    // Later errors only follow from this one, and may arrive before the page has replaced the worker.
    worker.onmessage = null;
    worker.onerror = (later) => later.preventDefault();
    console.warn(`Tickscope's worker failed: ${event.message}`);
    onFailure(failureReason(event.message));
  };
  worker.postMessage(start);
  return {
    send: (batch) => worker.postMessage(batch, [batch.buffer]),
    rest: (isResting) => worker.postMessage(isResting),
    stop() {
      worker.onmessage = worker.onerror = null;
      worker.terminate();
    },
  };
}

/** One for each core, but each holds runs of its own, so it is given a gigabyte. Only Chromium tells how many there are. */
function mostSearchers(): number {
  const { hardwareConcurrency, deviceMemory = 4 } = navigator as Navigator & { deviceMemory?: number };
  return Math.max(1, Math.floor(Math.min(hardwareConcurrency, deviceMemory, 8)));
}

/** Its heart beats several times a second until it is stopped, so a silent one is stuck. */
function startSearcher(start: WorkerStart, onAnswer: (answer: Uint8Array) => void, onFailure: OnFailure): WorkerLine {
  let silentSeconds = 0;
  const hear = (answer: Uint8Array) => {
    silentSeconds = 0;
    onAnswer(answer);
  };
  const line = startWorker(start, hear, onFailure);
  // Ticks are counted, and not time, so that a computer's sleep is not taken for the worker's.
  const timer = setInterval(() => {
    if (++silentSeconds === patienceSeconds) onFailure(`it was stuck for ${patienceSeconds} seconds`);
  }, 1000);
  return {
    ...line,
    stop() {
      clearInterval(timer);
      line.stop();
    },
  };
}

function pauseTimer(signal?: AbortSignal): Host["afterPause"] {
  let timer: number | undefined;
  let due: (() => void) | undefined;
  const fire = () => {
    const callback = due;
    due = undefined;
    callback?.();
  };
  document.addEventListener("visibilitychange", fire, { signal });
  signal?.addEventListener("abort", () => clearTimeout(timer));
  return (milliseconds, callback) => {
    clearTimeout(timer);
    due = callback;
    timer = window.setTimeout(fire, milliseconds);
  };
}

/** Whether a key press means nothing to the browser or to the control that has the focus. */
function isSpare(event: KeyboardEvent): boolean {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return false;
  const [target] = event.composedPath();
  if (!(target instanceof HTMLElement)) return true;
  if (target.isContentEditable || target.matches("input:not([type=range]), textarea, select")) return false;
  if (event.key === " ") return !target.matches("button, summary");
  if (event.key === "Home" || event.key === "End") return !target.matches("input, .scroller");
  return !(event.key.startsWith("Arrow") && target.matches("input"));
}
