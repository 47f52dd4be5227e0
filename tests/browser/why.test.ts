// The Why tab, with each kind of subject.

import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import { eventually, pageTest } from "./harness/index.ts";
import { button, frame, openExample, seek, shows } from "./playground.ts";

const explanation = (page: Page): Locator => page.getByRole("group", { name: "Explanation" });
const evidence = (page: Page, name: string): Locator => explanation(page).getByRole("button", { name, exact: true }).first();
const says = (page: Page, words: RegExp): Promise<void> =>
  eventually(async () => assert.match((await explanation(page).textContent()) ?? "", words));

async function moveTo(page: Page, to: number): Promise<void> {
  await page.getByRole("slider", { name: "Playhead" }).fill(String(to));
  await shows(() => frame(page), to);
}

pageTest("a script's numbers lead to their evidence, and back", async (page) => {
  await seek(page, 30);
  await page.keyboard.press("y");
  await says(page, /^Asked to sleep 0\.5 s in frame 1 .*Due in frame 26, when 26 scripts.*choose “Why\?”/);
  await evidence(page, "frame 52").click();
  await shows(() => frame(page), 52);
  await shows(() => page.locator(".row.current .who").allTextContents(), ["sleeper"]);
  await says(page, /Ran in frame 52, 0\.52 s late/);
  await explanation(page).getByRole("button", { name: /^busy/ }).click();
  await says(page, /cut off by the timer/);
  await button(page, "Back").click();
  await says(page, /Ran in frame 52/);
  await button(page, "Back").click();
  await shows(() => frame(page), 30);
  await evidence(page, "init.sqf:16").click();
  await page.locator(".cm-focused").waitFor();
});

pageTest("a queue row and a log line are asked about from the keyboard", async (page) => {
  await seek(page, 60);
  await button(page, "Why? Line 1 of the log").press("Enter");
  await says(page, /^sleeper printed this in frame 52 at init\.sqf:18\. Asked to sleep/);
  await button(page, "Why? busy 12").press("Enter");
  await says(page, /^Cut off in frame 13 at init\.sqf:8/);
  await button(page, "Clear the selection").click();
  await button(page, "Stop following").click();
  await says(page, /^Only 1 of 51 scripts had a turn in frame 60/);
});

pageTest("a timing point and a ZScript are explained", async (page) => {
  await button(page, "ZQuest frame").click();
  const points = page.getByRole("listbox", { name: "Timing points" });
  await points.waitFor();
  await moveTo(page, 3);
  await points.getByRole("option").nth(16).hover();
  await points.getByRole("option").nth(16).getByText("Why?").click();
  await says(page, /^The step at point 16 .*SCR_TIMING_POST_PLAYER_ANIMATE/);
  await page.getByRole("tab", { name: "Log" }).click();
  await points.getByRole("option").nth(4).getByText("Global script").click();
  await page.getByRole("region", { name: "Selected step" }).getByRole("heading", { name: "Global script" }).waitFor();
  await points.press("Enter");
  await says(page, /^The step at point 4 .*ran .*here in frame 3/);
  await page.getByRole("region", { name: "Selected step" }).getByRole("listitem").getByText("Why?").click();
  await says(page, /^The global script has its place at point 4, and after Waitdraw at point 23/);
  await evidence(page, "point 23").click();
  await shows(() => points.getByRole("option", { selected: true }).locator(".number").allTextContents(), ["23"]);
});

pageTest("a controller says why it launches nothing", async (page) => {
  await button(page, "Hordes").click();
  await openExample(page, "Stop beside pause");
  await moveTo(page, 300);
  await button(page, "Why? Horde 1").click();
  await says(page, /^It was paused in frame \d+, so it launches nothing/);
  await button(page, "Why? Horde 2").click();
  await says(page, /^It was stopped in frame \d+.*because the horde was stopped/);
});

pageTest("the six tabs can be reached on a phone", async (page) => {
  await page.setViewportSize({ width: 360, height: 800 });
  await seek(page, 60);
  await page.getByRole("tab", { name: "Stand-ins" }).click();
  await button(page, "Why? The followed script").click();
  await says(page, /Asked to sleep/);
  const box = await page.getByRole("tabpanel", { name: "Why" }).boundingBox();
  assert.ok(box && box.y >= 0 && box.y < 800 && box.x + box.width <= 360, JSON.stringify(box));
});
