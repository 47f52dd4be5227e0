// The processor time of the page and its worker, from Chromium's trace: scripts, style, layout and paint, but no waiting.

import type { Page } from "playwright-core";

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** In microseconds, as are the others. */
  ts: number;
  dur?: number;
  /** On the processor. */
  tdur?: number;
  args?: { name?: string };
}

/** In milliseconds. */
export interface Work {
  page: number;
  worker: number;
}

/** The work from each `performance.mark("bench")` in `action` to the next. A task counts where it began. */
export async function workBetweenMarks(page: Page, action: () => Promise<unknown>): Promise<Work[]> {
  const browser = page.context().browser();
  if (!browser) throw new Error("The page has no browser");
  await browser.startTracing(page, { categories: ["toplevel", "blink.user_timing"] });
  await action();
  const { traceEvents } = JSON.parse((await browser.stopTracing()).toString()) as { traceEvents: TraceEvent[] };
  const marks = traceEvents.filter(({ name }) => name === "bench").sort((a, b) => a.ts - b.ts);
  const events = traceEvents.filter(({ pid }) => pid === marks[0]?.pid);
  const workers = events.filter(({ args }) => args?.name === "DedicatedWorker thread").map(({ tid }) => tid);
  const spans = marks.slice(1).map(() => ({ page: 0, worker: 0 }));
  for (const { name, tid, ts, tdur = 0 } of events) {
    const span = name === "ThreadControllerImpl::RunTask" && spans[marks.findLastIndex((mark) => mark.ts < ts)];
    if (span && tid === marks[0]?.tid) span.page += tdur / 1000;
    if (span && workers.includes(tid)) span.worker += tdur / 1000;
  }
  if (!spans.some((span) => span.page > 0)) throw new Error("Chromium's trace has no processor times");
  return spans;
}
