// The timeline: zooming, selecting and exporting.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import type { Page } from "playwright-core";
import { eventually, pageTest } from "./harness/index.ts";
import { button, code, frame, seek, shows } from "./playground.ts";

const turns = (page: Page) => page.getByRole("application", { name: "Turns" });
const selection = (page: Page) => page.locator(".timeline-selection").innerText();

async function open(page: Page): Promise<{ x: number; y: number; width: number }> {
  await seek(page, 60);
  await button(page, "Timeline").click();
  await page.getByRole("list", { name: "Lanes" }).getByText("sleeper").waitFor();
  const box = await page.locator(".timeline-surface").boundingBox();
  assert.ok(box);
  return box;
}

/** The first and last frame on screen, as a screen reader hears them. */
async function shown(page: Page): Promise<[number, number]> {
  await page.locator('.timeline[aria-busy="false"]').waitFor();
  const label = (await turns(page).getByRole("img").getAttribute("aria-label")) ?? "";
  const [, first, last] = /frames (\d+) to (\d+)/.exec(label.replaceAll(",", "")) ?? [];
  return [Number(first), Number(last)];
}

pageTest("keys, the wheel and the overview zoom and pan the timeline", async (page) => {
  const { x, y, width } = await open(page);
  await button(page, "This frame").click();
  await shows(() => shown(page), [60, 60]);
  await turns(page).press("d");
  await shows(() => shown(page), [60, 61]);
  await turns(page).press("0");
  const [, last] = await shown(page);

  await page.mouse.move(x + width / 2, y + 100);
  await page.keyboard.down("Control");
  for (let turn = 0; turn < 4; turn++) await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  await eventually(async () => {
    const [from, to] = await shown(page);
    assert.ok(to - from < last / 4 && Math.abs(from + to - last) < last / 20, `${from} to ${to} of ${last}`);
  });

  await page.mouse.move(x + width * 0.75, y - 10);
  await page.mouse.down();
  await page.mouse.move(x + width + 5, y - 10, { steps: 3 });
  await page.mouse.up();
  const [from, to] = await shown(page);
  assert.ok(Math.abs(from - last * 0.75) < last / 50 && to === last, `${from} to ${to} of ${last}`);
  assert.equal(await frame(page), 60);
});

pageTest("selecting a turn moves the playhead, shows its line and keeps the keys", async (page) => {
  const { x, y, width } = await open(page);
  const [[, last], text] = [await shown(page), await code(page).textContent()];
  await page.mouse.click(x + (width * 101) / last, y + 62);
  await shows(() => frame(page), 102);
  assert.match(await selection(page), /sleeper\s+Frame 102: woke 500 ms late from a 500 ms sleep[^]*init\.sqf:16/);

  await page.keyboard.press("ArrowLeft");
  await shows(() => frame(page), 52);
  await page.keyboard.press("ArrowDown");
  await eventually(async () => assert.match(await selection(page), /busy \d+\s+Frame 52: ran [\d.]+ ms, was cut off/));
  await page.keyboard.press("f");
  await shows(async () => (await shown(page))[1], 52);
  await page.keyboard.press("x");
  await page.getByRole("list", { name: "Lanes" }).getByText(/^busy \d+$/).first().waitFor();
  assert.equal(await code(page).textContent(), text);
});

pageTest("the trace is exported with an event for each turn", async (page) => {
  await open(page);
  await shown(page);
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Export trace").click()]);
  assert.match(download.suggestedFilename(), /\.trace\.json$/);
  const { traceEvents } = JSON.parse(await readFile(await download.path(), "utf8")) as {
    traceEvents: { ph: string; name: string; turn: { frame: number } }[];
  };
  const woken = traceEvents.filter(({ ph, name }) => ph === "X" && name === "sleeper").map(({ turn }) => turn.frame);
  assert.deepEqual(woken.slice(0, 3), [1, 52, 102]);
});

pageTest("on a phone the hint names fingers, and no keys", async (page) => {
  await button(page, "Timeline").tap();
  await page.getByText("Pinch to zoom").waitFor();
  assert.equal(await page.getByText("Ctrl+wheel").isVisible(), false);
}, { viewport: { width: 360, height: 800 }, hasTouch: true, isMobile: true });
