// The Sweep panel, and the background load.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { eventually, pageTest } from "./harness/index.ts";
import { button, frame, queue, runInConsole, shows, typeScript } from "./playground.ts";

const job = "[] spawn { 60 call TS_fnc_work; loot = 5 };\nsleep 1;\nhint str loot;";
const panel = (page: Page) => page.getByRole("region", { name: "Sweep" });
const runs = (page: Page) => panel(page).getByRole("rowheader").count();
const fps = (page: Page) => page.getByRole("spinbutton", { name: "Frames per second" }).inputValue();
const outOfDate = (page: Page) => panel(page).getByText("Out of date");

async function sweep(page: Page): Promise<void> {
  await button(page, "Sweep").click();
  await button(page, "Run sweep").click();
}

pageTest("one click finds a threshold, and a point or a row opens its run", async (page) => {
  await typeScript(page, job);
  await sweep(page);
  await panel(page).getByText("It breaks below 22 FPS").waitFor();
  const count = await runs(page);

  await panel(page).getByTitle("Open the run at 10 FPS").first().click();
  await shows(() => fps(page), "10");
  await shows(() => frame(page), 11);
  await button(page, "Open the run at 20 FPS").press("Enter");
  await shows(() => fps(page), "20");
  await shows(() => panel(page).locator("[aria-current] th").innerText(), "20");
  assert.deepEqual([await runs(page), await outOfDate(page).count()], [count, 0]);

  await button(page, "Back to my settings").click();
  await shows(() => fps(page), "50");
  await typeScript(page, "sleep 1;");
  await outOfDate(page).waitFor();
  await button(page, "Run sweep").click();
  await panel(page).getByText("Nothing breaks at any frame rate").waitFor();
  assert.equal(await outOfDate(page).count(), 0);
});

pageTest("a long sweep shows progress while playback goes on, and can be cancelled", async (page) => {
  await typeScript(page, "n = 0; while {true} do { n = n + 1 };");
  await button(page, "Sweep").click();
  await button(page, "Seeds").click();
  await page.getByRole("spinbutton", { name: "Sweep to" }).fill("201");
  await button(page, "Run sweep").click();
  await panel(page).getByRole("alert").getByText("from 1 to 200 values").waitFor();

  await page.getByRole("spinbutton", { name: "Sweep to" }).fill("200");
  await button(page, "Run sweep").click();
  const before = await frame(page);
  await eventually(async () => assert.ok((await runs(page)) > 0 && (await frame(page)) > before));
  assert.ok(Number(await page.getByRole("progressbar", { name: "Sweep progress" }).getAttribute("value")) > 0);
  assert.ok(page.workers().length > 1);

  await button(page, "Cancel").click();
  await panel(page).getByText(`Stopped after ${await runs(page)} run`).waitFor();
  await eventually(() => assert.equal(page.workers().length, 1));
});

pageTest("the other views sweep too", async (page) => {
  await button(page, "ZQuest frame").click();
  await sweep(page);
  await panel(page).getByText(/at every seed tried \(1 to 20\), with stale-read/).waitFor();
  assert.equal(await button(page, "Background loads").count(), 0);
  await button(page, "Hordes").click();
  await button(page, "Background loads").waitFor();
  await page.getByRole("spinbutton", { name: "Sweep to" }).fill("6");
  await button(page, "Run sweep").click();
  await panel(page).getByText("No fault shows in the first 30 s at any frame rate tried (5 to 6)").waitFor();
});

pageTest("the slider queues a background load", async (page) => {
  await typeScript(page, "sleep 100;");
  const slider = page.getByRole("slider", { name: "Background load" });
  assert.equal(await slider.isVisible(), false);
  await page.getByText("Scheduler settings", { exact: true }).click();
  await slider.fill("2");
  await shows(async () => (await queue(page)).sort(), ["background 1", "background 2", "init.sqf"]);
  await page.getByRole("spinbutton", { name: "Background scripts" }).fill("0");
  await shows(() => queue(page), ["init.sqf"]);
});

pageTest("the way back from a run outlasts a console line, another view, a second sweep and a reload", async (page) => {
  await typeScript(page, `sleep 5; ${job} while {true} do { sleep 1 };`);
  await sweep(page);
  await panel(page).getByText("It breaks below").waitFor();
  await button(page, "Open the run at 5 FPS").click();
  await shows(() => fps(page), "5");
  await runInConsole(page, `hint "poked"`);
  await page.locator(".log-line").getByText("poked").waitFor();
  await button(page, "Hordes").click();
  await button(page, "Arma scheduler").click();
  await button(page, "Run sweep").click();
  await panel(page).getByText("It breaks below").waitFor();
  await page.reload();
  await shows(() => fps(page), "5");
  await button(page, "Back to my settings").click();
  await shows(() => fps(page), "50");
  await sweep(page);
  await panel(page).getByText("It breaks below").waitFor();
});
