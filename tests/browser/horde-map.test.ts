// The horde map: its tools by pointer and by keyboard, its camera, and the late joiner's view.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { eventually, pageTest } from "./harness/index.ts";
import { drop, onDisk } from "./mission.ts";
import { button, frame, shows } from "./playground.ts";

const still = { reducedMotion: "reduce" } as const;
const map = (page: Page) => page.getByRole("application", { name: "Map" });
const summary = async (page: Page) => (await map(page).getByRole("img").getAttribute("aria-label")) ?? "";
const count = async (page: Page, noun: string) => Number(new RegExp(`(\\d+) ${noun}`).exec(await summary(page))?.[1]);
const spoken = (page: Page) => page.locator(".horde-map").getByRole("status").innerText();

// At frame 225 three units have landed and two are in flight. The second horde has nowhere to put one.
const script = `
["create", [1000, 1000, 0], [["waves", 1], ["waveSize", 5], ["launchInterval", 1], ["flightTime", 2], ["effectTime", 1]]]
  call FF_horror_fnc_hordeControl;
["create", [1000, 1000, 0], [["waves", 0], ["waveSize", 100], ["radius", 10]]] call FF_horror_fnc_hordeControl;`;

async function openHordes(page: Page): Promise<void> {
  const scenario = JSON.stringify({ version: 1, arma: { world: { terrain: "flat" } } });
  await button(page, "Hordes").click();
  await drop(page, onDisk("siege", { "init.sqf": script, "scenario.json": scenario }));
  await page.getByRole("heading", { name: "siege" }).waitFor();
  await shows(() => count(page, "controller"), 2);
  await page.getByRole("slider", { name: "Playhead" }).fill("225");
  await shows(() => frame(page), 225);
  await shows(() => count(page, "unit"), 3);
}

pageTest("a click places a controller where it points, and a drag places none", async (page) => {
  await openHordes(page);
  await button(page, "Place a controller").click();
  await map(page).hover({ position: { x: 150, y: 150 } });
  await page.mouse.down();
  await map(page).hover({ position: { x: 90, y: 110 } });
  await page.mouse.up();
  await map(page).click({ position: { x: 120, y: 120 } });
  await shows(() => count(page, "controller"), 3);

  await button(page, "Select").click();
  await map(page).hover({ position: { x: 120, y: 120 } });
  await shows(() => page.locator(".map-tip b").innerText(), "Horde 3");
}, still);

pageTest("the keyboard kills a unit, and its keys leave the playhead alone", async (page) => {
  await openHordes(page);
  await map(page).focus();
  const scale = await page.locator(".map-scale").innerText();
  for (const key of ["ArrowRight", "Shift+ArrowRight", "+", "+", "+"]) await page.keyboard.press(key);
  await eventually(async () => assert.match(await spoken(page), /^Land, 0° slope\. 10\d\d east, 1000 north$/));
  await eventually(async () => assert.notEqual(await page.locator(".map-scale").innerText(), scale));

  for (const key of ["4", "n"]) await page.keyboard.press(key);
  await eventually(async () => assert.match(await spoken(page), /^Unit \d+\. Horde 1$/));
  assert.equal(await frame(page), 225);
  await page.keyboard.press("Enter");
  await shows(() => count(page, "unit"), 2);

  await page.keyboard.press("?");
  await page.getByRole("dialog", { name: "Keys" }).getByText("Next or previous target").waitFor();
}, still);

pageTest("a late joiner sees the open trails, and no job or rejection", async (page) => {
  await openHordes(page);
  assert.match(await summary(page), /1 player, 3 units, 3 trails, 2 in flight, [1-9]\d* rejected/);
  const machine = (name: RegExp) => page.getByRole("group", { name: "Machines" }).getByRole("button", { name });
  await button(page, "1 machine").click();
  await button(page, "Join now").click();
  await machine(/^client 1/).click();
  await shows(() => summary(page), "This machine sees 2 players, 3 units, 3 trails.");
  await shows(() => page.locator(".horde-sent .horde-state").allTextContents(), ["Running", "Running"]);
  await machine(/^server/).click();
  await eventually(async () => assert.match(await summary(page), /2 in flight/));
}, still);
