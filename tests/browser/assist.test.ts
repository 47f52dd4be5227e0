import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { eventually, pageTest } from "./harness/index.ts";
import { button, log, shows, typeScript } from "./playground.ts";

const lines = (page: Page) => page.locator(".cm-line").allTextContents();
const options = (page: Page) => page.locator(".cm-completionLabel").allTextContents();
const card = async (page: Page) => (await page.locator(".help-card").allInnerTexts()).join().replace(/\s+/g, " ");
const field = (page: Page, name: string) => page.getByRole("textbox", { name });

async function enter(page: Page, name: string, text: string): Promise<void> {
  await field(page, name).fill(text);
  await page.keyboard.press("Enter");
}

pageTest("completion takes Enter and Tab only once an option is chosen", async (page) => {
  await typeScript(page, "_counter = 1;\n");
  await page.keyboard.type("_cou");
  await shows(() => options(page), ["_counter"]);
  await page.keyboard.press("Enter");
  await page.keyboard.type("uisl");
  await shows(() => options(page), ["uiSleep"]);
  await page.keyboard.press("ArrowDown");
  await shows(() => card(page), "uiSleep Number Modelled 0.11 µs, assumed returns Nothing");
  await page.keyboard.press("Tab");
  await shows(() => lines(page), ["_counter = 1;", "_cou", "uiSleep"]);
});

pageTest("a command is described under the pointer and from the keyboard", async (page) => {
  await typeScript(page, "str 1; ctrlShown");
  await page.keyboard.press("F1");
  await shows(() => card(page), "ctrlShown … Stand-in 1 µs, assumed returns Boolean");
  await page.keyboard.press("Escape");
  await shows(() => card(page), "");
  await page.locator("summary", { hasText: "Scheduler settings" }).click();
  await page.getByLabel("Cost multiplier").fill("2");
  await page.locator(".syntax-command", { hasText: "str" }).hover();
  await shows(() => card(page), "str Any Modelled 2.98 µs, published returns String");
});

pageTest("an arrow lists a ZScript object's members, and a card names the step that changes one", async (page) => {
  await button(page, "ZQuest frame").click();
  await shows(async () => (await lines(page)).some((line) => line.includes("void run")), true);
  await typeScript(page, "ffc script A { void run() {\n");
  await page.keyboard.type("this->");
  await shows(async () => (await options(page)).includes("Vx"), true);
  await page.keyboard.type("Vx");
  await page.keyboard.press("F1");
  await eventually(async () => assert.match(await card(page), /^int Vx Modelled The engine changes it at POST_FFCS/));
});

pageTest("a stand-in is given a cost and a result, which are kept and can be reset", async (page) => {
  await typeScript(page, "_t = diag_tickTime; _r = call My_fnc_far;\nhint str [_r, diag_tickTime - _t > 0.002];");
  await page.locator(".editor-stand-in-line").waitFor();
  await page.getByRole("tab", { name: "Problems", exact: true }).waitFor();
  assert.equal(await page.locator(".editor-message").count(), 0);
  const [standInsTab, logTab] = [page.getByRole("tab", { name: "Stand-ins" }), page.getByRole("tab", { name: "Log" })];

  await standInsTab.click();
  await enter(page, "Cost of My_fnc_far", "slow");
  await enter(page, "Result of My_fnc_far", "1 + 1");
  await shows(() => page.locator(".stand-in .fault").count(), 2);
  assert.equal(await field(page, "Cost of My_fnc_far").inputValue(), "slow");

  await enter(page, "Cost of My_fnc_far", "2500");
  await enter(page, "Result of My_fnc_far", '[1, "a"]');
  await shows(() => page.locator(".stand-in .fault").count(), 0);
  await logTab.click();
  await shows(() => log(page), ['[[1,"a"],true]']);

  await page.reload();
  await standInsTab.click();
  await shows(() => field(page, "Cost of My_fnc_far").inputValue(), "2500");
  await button(page, "Reset My_fnc_far").click();
  await shows(() => field(page, "Result of My_fnc_far").inputValue(), "");
  await logTab.click();
  await eventually(async () => assert.match((await log(page)).join(), /^\[\w+,false\]$/));
});

pageTest("an SQS line is commented out with a semicolon", async (page) => {
  await button(page, "Add a file").click();
  await page.getByLabel("File name").fill("a.sqs");
  await page.keyboard.press("Enter");
  await page.getByLabel("Code of a.sqs").waitFor();
  await typeScript(page, "~1");
  await page.keyboard.press("ControlOrMeta+/");
  await shows(() => page.locator(".syntax-comment").allTextContents(), ["; ~1"]);
});
