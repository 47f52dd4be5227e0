// From a keystroke to the redrawn run, on every example at the frame where it opens.

import type { Page } from "playwright-core";
import type { Benchmark } from "../measure.ts";
import { hearAnswers, timeEdit } from "./answers.ts";
import { quantile, runIsShown, visit } from "./visit.ts";

const KEYSTROKES = 5;
/** As in brisk typing, the next key comes while the worker may still be running ahead. */
const GAP_MS = 100;

export const keystroke: Benchmark = async (context) => {
  // With reduced motion an example opens paused.
  const timed = await visit(context, { prepare: hearAnswers, reducedMotion: "reduce" }, timeExamples);
  timed.sort((a, b) => b.time - a.time);
  const times = timed.map(({ time }) => time);
  const slowest = timed.slice(0, 5).map(({ title, time }) => `“${title}” ${time.toFixed(0)} ms`);
  const kind = { unit: "ms", better: "lower" } as const;
  return [
    {
      ...kind,
      measure: `Keystroke to redrawn run, worst of ${timed.length} examples`,
      must: 100,
      aim: 40,
      wasm: quantile(times, 1),
      note: `The slowest: ${slowest.join(", ")}`,
    },
    { ...kind, measure: "The same, median example", wasm: quantile(times, 0.5) },
  ];
};

async function timeExamples(page: Page): Promise<{ title: string; time: number }[]> {
  const timed = [];
  for (const view of await page.locator(".masthead .views button").all()) {
    await view.click();
    await view.and(page.locator("[aria-pressed=true]")).waitFor();
    await runIsShown(page);
    const entries = page.locator("#examples li:not(.draft) .entry b");
    await entries.nth(1).waitFor({ state: "attached" });
    for (const [index, title] of (await entries.allTextContents()).entries()) {
      await page.locator("button[popovertarget=examples]").first().click();
      await entries.nth(index).click();
      await page.locator(".lede h2").filter({ hasText: title }).waitFor();
      await runIsShown(page);
      const times = [];
      for (let count = 0; count < KEYSTROKES; count++) {
        await page.waitForTimeout(GAP_MS);
        times.push(await timeEdit(page));
      }
      timed.push({ title, time: quantile(times, 0.5) });
    }
  }
  return timed;
}
