// A real mission in the page: from its zip to playing, and from an edit to the redrawn first second.

import type { Page } from "playwright-core";
import type { Benchmark, Row } from "../measure.ts";
import { hearAnswers, timeEdit } from "./answers.ts";
import { quantile, visit } from "./visit.ts";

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
  ];
};

async function timeOpening(page: Page, zip: string): Promise<number> {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Files", exact: true }).click();
  await page.getByRole("button", { name: "A zip or a scenario" }).click();
  const picker = await chooser;
  const start = performance.now();
  await picker.setFiles(zip);
  await page.getByRole("alert").getByText("Opened").waitFor();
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
