// The Watch tab, and the gutter of costs.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { eventually, pageTest } from "./harness/index.ts";
import { button, frame, seek, shows, typeScript } from "./playground.ts";

const value = (page: Page) => page.getByLabel("Value at the playhead").innerText();
const written = (page: Page) => page.locator(".write code").allTextContents();
const openWatch = (page: Page) => page.getByRole("tab", { name: "Watch" }).click();

pageTest("a variable's history leads to the turn and the line of each write", async (page) => {
  await typeScript(page, 'kills = "<b>";\nsleep 0.1;\nkills = 2;\nsleep 100;');
  await openWatch(page);
  await button(page, "kills").click();
  await seek(page, 20);
  await shows(() => written(page), ['"<b>"', "2"]);
  await shows(() => value(page), "2");

  await button(page, "Go to this write, in frame 1").click();
  await shows(() => frame(page), 1);
  await shows(() => value(page), '"<b>"');
  await page.locator(".write").getByText("init.sqf:1").click();
  await page.getByRole("searchbox", { name: "Variable to watch" }).fill("");
  await page.getByText("Pick a variable").waitFor();
});

pageTest("F9 watches the name at the cursor, and a local is shown by script", async (page) => {
  await typeScript(page, "{ _x spawn { scriptName str _this; _own = _this * 10; sleep 9 } } forEach [1, 2]; // _own");
  await page.keyboard.press("F9");
  await seek(page, 5);
  await shows(() => written(page), ["10", "20"]);
  await page.getByRole("combobox", { name: "Whose" }).selectOption({ label: "2 = 20" });
  await shows(() => written(page), ["20"]);
  await shows(() => value(page), "20");
});

pageTest("the gutter shows costs and cut-offs only beside an analysis", async (page) => {
  await typeScript(page, "n = 1;\n10 call TS_fnc_work;\nsleep 100;");
  assert.equal(await page.locator(".editor-costs").count(), 0);
  await openWatch(page);
  await button(page, "n").waitFor();
  await seek(page, 20);
  const line = page.locator('.line-cost[data-line="2"]');
  await eventually(async () => assert.match((await line.getAttribute("title")) ?? "", /10\.0 ms[^]*Ran 1 time[^]*here 3 times/));
  await seek(page, 2);
  await shows(() => line.locator("span").allTextContents(), ["2", "6.00 ms"]);
  await page.getByRole("tab", { name: "Log" }).click();
  await shows(() => page.locator(".editor-costs").count(), 0);
});

pageTest("in ZQuest the engine writes at a timing point", async (page) => {
  await button(page, "ZQuest frame").click();
  await page.getByRole("region", { name: "Watched values" }).waitFor();
  await openWatch(page);
  await button(page, "Hero->X").click();
  await page.getByRole("slider", { name: "Playhead" }).fill("30");
  await eventually(async () => assert.match(await page.locator(".write").last().innerText(), /point \d+\s+engine/));
});
