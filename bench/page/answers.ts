// Listens in on the page's worker, to know when an edit's run has been drawn. An edit need not change what is shown.

import type { Page } from "playwright-core";

declare global {
  /** From the last key press to the paint that follows the worker's view of it, in milliseconds. */
  var redrawn: Promise<number> | undefined;
}

/** Call it before the page is opened. */
export async function hearAnswers(page: Page): Promise<void> {
  await page.addInitScript(() => {
    let onSend: ((worker: Worker, batch: number) => void) | undefined;
    globalThis.Worker = class extends Worker {
      private batches = 0;

      override postMessage(message: unknown, transfer?: Transferable[] | StructuredSerializeOptions) {
        if (message instanceof Uint8Array) {
          this.batches++;
          onSend?.(this, this.batches);
        }
        super.postMessage(message, transfer as Transferable[]);
      }
    };

    /** An `Answer` in postcard begins with its count of batches as a varint, then 0 for a view. */
    const isViewOf = (batch: number, bytes: Uint8Array) => {
      const length = bytes.findIndex((byte) => byte < 128) + 1;
      const batches = bytes.subarray(0, length).reduceRight((sum, byte) => sum * 128 + (byte & 127), 0);
      return batches >= batch && bytes[length] === 0;
    };
    const viewOfNextBatch = () =>
      new Promise<void>((resolve) => {
        onSend = (worker, batch) => {
          onSend = undefined;
          worker.addEventListener("message", function hear({ data }) {
            if (!(data instanceof Uint8Array && isViewOf(batch, data))) return;
            worker.removeEventListener("message", hear);
            resolve();
          });
        };
      });
    const timer = () => new Promise((resolve) => setTimeout(resolve));
    const painted = async () => {
      // Yew renders 16 ms at a time, with a timer in between.
      for (let since = -Infinity; performance.now() - since >= 16; await timer()) since = performance.now();
      await new Promise(requestAnimationFrame);
      await timer();
    };
    const onKey = ({ timeStamp }: KeyboardEvent) => {
      globalThis.redrawn = viewOfNextBatch().then(painted).then(() => performance.now() - timeStamp);
    };
    addEventListener("keydown", onKey, { capture: true });
  });
}

/** Adds a line at the top of the file, which moves every place in the run, and times the redraw. */
export async function timeEdit(page: Page): Promise<number> {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("ControlOrMeta+Home");
  await page.keyboard.press("Enter");
  const time = await page.evaluate(() => Promise.race([redrawn, new Promise<void>((resolve) => setTimeout(resolve, 120_000))]));
  if (typeof time !== "number") throw new Error("An edit was not rerun");
  if (await page.locator(".stage.stale").count()) throw new Error("An edit did not compile");
  return time;
}
