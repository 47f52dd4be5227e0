// A real mission in the page: from its zip to playing, from an edit to the redrawn first second, and on a full server.

import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import type { Page } from "playwright-core";
import type { Benchmark, Context, Row } from "../measure.ts";
import { players } from "../scaling.ts";
import { timeBoth } from "../timing.ts";
import { hearAnswers, timeEdit } from "./answers.ts";
import { open, quantile, visit } from "./visit.ts";

const VISITS = 3;
const EDITS = 5;
/** One second at the default frame rate. */
const FRAME = 50;
const GAP_MS = 500;

export const mission: Benchmark = async (context) => {
  const zip = process.env.MISSION_ZIP;
  const opening: Row = { measure: "A mission's zip, from its choice to playing", unit: "s", better: "lower", must: 3 };
  const editing: Row = { measure: "An edit to it, to its redrawn first second", unit: "ms", better: "lower", must: 300 };
  if (!zip) return [{ ...opening, note: "set MISSION_ZIP to the path of a mission's zip" }, editing];
  const openings = [];
  const edits = [];
  for (let count = 0; count < VISITS; count++) {
    const timed = await visit(context, { prepare: hearAnswers }, async (page) => ({
      opening: await timeOpening(page, zip),
      edits: await timeEdits(page),
    }));
    openings.push(timed.opening);
    edits.push(...timed.edits);
  }
  return [
    { ...opening, wasm: quantile(openings, 0.5) / 1000 },
    { ...editing, wasm: quantile(edits, 0.5), note: `The slowest of ${edits.length} took ${quantile(edits, 1).toFixed(0)} ms` },
    await timeServer(context, zip),
  ];
};

/** A minute at 50 FPS, with all of its start-up. */
async function timeServer(context: Context, zip: string): Promise<Row> {
  const texts = unzipSync(readFileSync(zip), { filter: ({ name }) => /\.(sq[fsm]|fsm|ext|hpp|h|inc|xml)$/i.test(name) });
  const files = Object.fromEntries(Object.entries(texts).map(([path, bytes]) => [path, strFromU8(bytes)]));
  const scenario = { version: 1, frames: 3000, arma: { mode: "dedicated", world: { players: players(8) } }, files } as const;
  const { native, wasm } = await timeBoth(context, { name: "8 clients", scenario, repeats: VISITS, isReal: true });
  if (wasm.marks.length === 0) throw new Error("The mission printed nothing, so it may not have started");
  const measure = "It runs dedicated with 8 clients, against real time";
  return { measure, unit: "×", better: "higher", must: 20, aim: 100, native: 60 / native.seconds, wasm: 60 / wasm.seconds };
}

async function timeOpening(page: Page, zip: string): Promise<number> {
  const start = await open(page, zip);
  // Opening clears the last run, so this frame is the mission's.
  await page.locator(".frame-number").filter({ hasText: /^(?!1$)[1-9]/ }).waitFor();
  return performance.now() - start;
}

/** The edits are to the file that the page opens first. */
async function timeEdits(page: Page): Promise<number[]> {
  await page.getByRole("button", { name: "Pause", exact: true }).click();
  await page.getByRole("slider", { name: "Playhead" }).fill(String(FRAME));
  await page.locator(".frame-number").getByText(String(FRAME), { exact: true }).waitFor();
  const times = [];
  for (let count = 0; count < EDITS; count++) {
    await page.waitForTimeout(GAP_MS);
    times.push(await timeEdit(page));
  }
  return times;
}
