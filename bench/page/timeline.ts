// Times the page's timeline on a run of a million turns, from a key press to the painted answer.

import type { Page } from "playwright-core";
import type { Benchmark } from "../measure.ts";
import { workBetweenMarks } from "./tasks.ts";
import { numberIn, quantile, setSpeed, typeScript, visit } from "./visit.ts";

const TURNS = 1_000_000;
const ZOOMS = 30;
const REPEATS = 7;

/** Sixteen families whose turns vary in length and spacing, so that neighbouring columns seldom look the same. */
const mission = Array.from({ length: 16 }, (_, family) =>
  `for "_i" from 1 to 50 do { 0 spawn { scriptName "family ${family}"; while {true} do { sleep random 0.06 } } };`,
).join("\n");

interface Zoom {
  shown: string;
  time: number;
}

export const timeline: Benchmark = (context) =>
  visit(context, {}, async (page) => {
    await typeScript(page, mission);
    await page.getByRole("button", { name: "Timeline", exact: true }).click();
    await page.getByRole("list", { name: "Lanes" }).getByText("family 0").waitFor();
    // The page keeps little more than a million turns, so the last of them are played slowly.
    await playTo(page, 0.8 * TURNS, "16× speed");
    await playTo(page, TURNS, "Real time");
    await page.getByRole("button", { name: "Pause", exact: true }).click();
    await page.locator('.timeline[aria-busy="false"]').waitFor();
    if ((await turnsKept(page)) < TURNS) throw new Error("The page dropped early turns before it was paused");

    const [waits, works]: [Zoom[], Zoom[]] = [[], []];
    for (let zoom = 0; zoom < ZOOMS; zoom++) {
      // Each redraw is a real one: the view goes one step in, and then back out to the zoom that is timed.
      const [keys, isOut] = [Array.from("ws".repeat(REPEATS)), (_: unknown, index: number) => index % 2 === 1];
      let times: number[] = [];
      const spans = await workBetweenMarks(page, async () => (times = await press(page, keys)));
      const label = await page.locator(".timeline-surface canvas").getAttribute("aria-label");
      const shown = label?.split(" of ")[0] ?? "";
      waits.push({ shown, time: quantile(times.filter(isOut), 0.5) });
      works.push({ shown, time: quantile(spans.filter(isOut).map((span) => span.page + span.worker), 0.5) });
      await press(page, ["w"]);
    }
    const kind = { unit: "ms", better: "lower" } as const;
    return [
      { ...kind, measure: "Timeline of a million turns, key to painted answer", must: 16, ...worstOf(waits) },
      { ...kind, measure: "The same, processor time of page and worker", ...worstOf(works) },
    ];
  });

const turnsKept = (page: Page) => numberIn(page, ".timeline-top > span");

async function playTo(page: Page, turns: number, speed: string): Promise<void> {
  await setSpeed(page, speed);
  for (let kept = 0; kept < turns; await page.waitForTimeout(100)) {
    const before = kept;
    kept = await turnsKept(page);
    if (kept < before) throw new Error(`The page dropped early turns when it had ${before}`);
  }
}

function worstOf(zooms: Zoom[]): { wasm: number; note: string } {
  const worst = zooms.reduce((worst, zoom) => (zoom.time > worst.time ? zoom : worst));
  const median = quantile(zooms.map(({ time }) => time), 0.5);
  return { wasm: worst.time, note: `The worst of ${zooms.length} zooms (${worst.shown}); their median is ${median.toFixed(1)} ms` };
}

/** The time that each key took. There is a mark before each, and one after the last. */
function press(page: Page, keys: string[]): Promise<number[]> {
  return page.locator(".timeline").evaluate(async (panel, keys) => {
    const [lanes, canvas] = [panel.querySelector("[role=application]"), panel.querySelector(".timeline-surface canvas")];
    if (!lanes || !(canvas instanceof HTMLCanvasElement)) throw new Error("The timeline has no canvas");
    const rest = async () => {
      await new Promise(requestAnimationFrame);
      performance.mark("bench");
      await new Promise((resolve) => setTimeout(resolve, 20));
    };
    const times = [];
    await rest();
    for (const key of keys) {
      const start = performance.now();
      await new Promise<void>((resolve) => {
        const observer = new MutationObserver(() => {
          if (panel.ariaBusy !== "false") return;
          observer.disconnect();
          resolve();
        });
        observer.observe(panel, { attributeFilter: ["aria-busy"] });
        lanes.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true, composed: true }));
      });
      // Taking a copy makes the browser finish its painting.
      (await createImageBitmap(canvas)).close();
      times.push(performance.now() - start);
      await rest();
    }
    return times;
  }, keys);
}
