// Making, editing and removing hordes, with the detours and slips that people make.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { pageTest } from "./harness/index.ts";
import { follow, inFreshProfile, linkTo, share } from "./links.ts";
import { button, frame, shows, typeScript } from "./playground.ts";

const still = { reducedMotion: "reduce", viewport: { width: 1280, height: 800 } } as const;
const field = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });
const map = (page: Page) => page.getByRole("application", { name: "Map" });
const hordes = (page: Page) => page.locator(".horde .who").allTextContents();
const states = (page: Page) => page.locator(".horde-state").allTextContents();
const create = `["create", [600, 600]] call FF_horror_fnc_hordeControl;`;

async function open(page: Page, script: string): Promise<void> {
  await follow(page, await linkTo({ files: { "init.sqf": `${script} sleep 99;` } }, { view: "hordes", title: "Mine" }));
  await page.getByRole("heading", { name: "Mine" }).waitFor();
  await map(page).waitFor();
}

pageTest("a double click creates one horde, whose pause stays with it, and which can be removed", async (page) => {
  await open(page, "");
  await button(page, "Create").dblclick();
  await button(page, "Pause horde 1").click();
  await shows(() => states(page), ["Paused"]);
  await typeScript(page, create);
  await shows(() => states(page), ["Running", "Paused"]);
  await button(page, "Options of horde 2").waitFor();
  await button(page, "Remove horde 1").dblclick();
  await shows(() => hordes(page), ["Horde 2"]);
  assert.equal(await frame(page), 4);
}, still);

pageTest("what was typed outlasts a look at the queue and at another view", async (page) => {
  await open(page, create);
  await field(page, "Radius").fill("77");
  await button(page, "New horde").click();
  await field(page, "Pool").fill("Walker=lots");
  await page.getByRole("button", { name: /queue/i }).click();
  await button(page, "Show the hordes on the map").click();
  await button(page, "ZQuest frame").click();
  await page.getByRole("listbox", { name: "Timing points" }).waitFor();
  await button(page, "Hordes").click();
  await shows(() => field(page, "Pool").inputValue(), "Walker=lots");
  await button(page, "Horde 1").click();
  await shows(() => field(page, "Radius").inputValue(), "77");
}, still);

pageTest("Place waits for the form to be corrected, and a double click places one", async (page) => {
  await open(page, "");
  await field(page, "Waves").fill("many");
  await button(page, "Place a controller").click();
  await map(page).click({ position: { x: 60, y: 90 } });
  await page.locator(".map-hint").getByText("Correct the marked options").waitFor();
  await field(page, "Waves").fill("");
  await field(page, "Waves").pressSequentially("25");
  await map(page).dblclick({ position: { x: 120, y: 120 } });
  await button(page, "Pause horde 1").click();
  await shows(() => states(page), ["Paused"]);
  assert.equal(await field(page, "Waves").inputValue(), "25");
}, still);

pageTest("the form says why there can be no 33rd horde", async (page) => {
  await open(page, `for "_i" from 1 to 32 do { ${create} };`);
  await button(page, "Next frame").click();
  await shows(async () => (await hordes(page)).length, 32);
  await button(page, "New horde").click();
  await page.getByRole("form").getByText("32 hordes are running or paused").waitFor();
  assert.ok(await button(page, "Create").isDisabled());
}, still);

pageTest("a link keeps the selected horde and what Why was asked", async (page) => {
  await open(page, create + create);
  await button(page, "Horde 2").click();
  await page.locator(".horde").nth(1).getByRole("button", { name: /why/i }).click();
  await inFreshProfile(page, await share(page), async (fresh) => {
    await button(fresh, "Options of horde 2").waitFor();
    await fresh.getByRole("tabpanel", { name: "Why" }).getByText("Horde 2").waitFor();
  });
}, still);
