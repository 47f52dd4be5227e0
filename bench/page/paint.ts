// The page's own work for each painted frame, while it plays 1,000 scripts.

import type { Page } from "playwright-core";
import type { Benchmark, Row } from "../measure.ts";
import { workBetweenMarks } from "./tasks.ts";
import { numberIn, quantile, setSpeed, typeScript, visit } from "./visit.ts";

const PAINTS = 240;
/** The fastest at which the queue is shown row by row, and the one at which every paint has a new frame. */
const SPEEDS = ["1/4 speed", "Real time"];
const DRAWERS = ["Timeline", "Compare", "Sweep"];

/** Ten families that work, sleep and print, so that every row and the log keep changing. */
const mission = Array.from({ length: 10 }, (_, family) =>
  `for "_i" from 1 to 100 do { _i spawn { scriptName format ["family ${family}, %1", _this]; while {true} do {
    (random 0.3) call TS_fnc_work; if (_this == 1) then { systemChat str time }; sleep random 1 } } };`,
).join("\n");

export const paint: Benchmark = (context) =>
  visit(context, {}, async (page) => {
    await typeScript(page, mission);
    await setSpeed(page, "Real time");
    await page.locator(".figures").getByText("of 1,000").waitFor();
    const rows: Row[] = [{ ...(await timeSpeeds(page, "The page's work for a painted frame, 1,000 scripts")), must: 8, aim: 4 }];
    for (const name of DRAWERS) {
      await page.getByRole("button", { name, exact: true }).click();
      if (name === "Compare") await page.getByRole("button", { name: /^Pin/ }).click();
      rows.push(await timeSpeeds(page, `The same with ${name} open`));
    }
    return rows;
  });

/** At a slow speed most paints only move an animation on, so the figure is the 95th percentile, at the worse speed. */
async function timeSpeeds(page: Page, measure: string): Promise<Row> {
  const [highs, notes] = [[] as number[], [] as string[]];
  for (const speed of SPEEDS) {
    await setSpeed(page, speed);
    await page.waitForTimeout(1000);
    const times = await timePaints(page);
    highs.push(quantile(times, 0.95));
    notes.push(`${speed}: median ${quantile(times, 0.5).toFixed(1)} ms, 95th percentile ${quantile(times, 0.95).toFixed(1)} ms`);
  }
  return { measure, unit: "ms", better: "lower", wasm: Math.max(...highs), note: notes.join("; ") };
}

/** A paint is charged with all that the thread did since the one before. */
async function timePaints(page: Page): Promise<number[]> {
  const from = await numberIn(page, ".frame-number");
  const spans = await workBetweenMarks(page, () =>
    page.evaluate(async (paints) => {
      for (let count = 0; count <= paints; count++) {
        await new Promise(requestAnimationFrame);
        performance.mark("bench");
      }
    }, PAINTS),
  );
  if ((await numberIn(page, ".frame-number")) === from) throw new Error("The run is not playing");
  return spans.map((span) => span.page);
}
