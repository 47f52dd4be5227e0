import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import { pageTest } from "./harness/index.ts";
import { drop, onDisk } from "./mission.ts";
import { button, frame, shows, typeScript } from "./playground.ts";

const script = `["create", [1000, 1000, 0], []] call FF_horror_fnc_hordeControl;`;
const scenario = JSON.stringify({ version: 1, arma: { world: { terrain: "flat" } } });

const horde = (page: Page): Locator => page.getByRole("region", { name: "Controllers" }).getByRole("listitem").first();
const state = (page: Page): Promise<string> => horde(page).locator(".horde-state").innerText();
const option = (page: Page, name: string): Locator => page.getByRole("textbox", { name, exact: true });
const jobs = (page: Page): Promise<number> => page.getByRole("list", { name: "Pending jobs" }).getByRole("listitem").count();

/** Incoming, then living. */
async function counts(page: Page): Promise<string[]> {
  return (await horde(page).locator("dd b").allInnerTexts()).slice(2, 4);
}

async function seek(page: Page, to: number): Promise<void> {
  await page.getByRole("slider", { name: "Playhead" }).fill(String(to));
  await shows(() => frame(page), to);
}

async function openHordes(page: Page): Promise<void> {
  await drop(page, onDisk("siege", { "init.sqf": script, "scenario.json": scenario }));
  await horde(page).waitFor();
}

async function setLimit(page: Page, limit: number): Promise<void> {
  await option(page, "Living + incoming").fill(String(limit));
  await button(page, "Apply").click();
  await horde(page).locator("dd").getByText(`of ${limit}`).waitFor();
}

pageTest("the counts follow the form, a pause and a stop, and scrubbing back undoes them", async (page) => {
  await openHordes(page);
  await seek(page, 2);
  await typeScript(page, "// The form makes the horde.");
  await page.getByText("No horde yet").waitFor();
  await option(page, "Living + incoming").fill("4");
  await option(page, "Launch interval").fill("0");
  await button(page, "Create").click();
  await seek(page, 50);
  await shows(() => counts(page), ["4", "0"]);
  await horde(page).getByText("at its limit of 4").waitFor();

  await setLimit(page, 6);
  // Just after a pass, so that none falls between the edit and the pause.
  await seek(page, 101);
  await shows(async () => [await counts(page), await jobs(page)], [["6", "0"], 6]);

  await setLimit(page, 9);
  await button(page, "Pause horde 1").click();
  await shows(() => state(page), "Paused");
  await seek(page, 250);
  await shows(() => counts(page), ["0", "6"]);

  await button(page, "Resume horde 1").click();
  await seek(page, 300);
  await shows(() => counts(page), ["3", "6"]);
  await button(page, "Stop horde 1").click();
  await shows(() => state(page), "Stopped");
  await seek(page, 500);
  await shows(async () => [await counts(page), await jobs(page)], [["0", "6"], 0]);

  await seek(page, 50);
  await shows(async () => [await state(page), await counts(page)], ["Running", ["4", "0"]]);
  assert.equal(await option(page, "Living + incoming").inputValue(), "4");
});

pageTest("the map and the queue show one run, and its draft comes back in the Hordes view", async (page) => {
  await openHordes(page);
  await seek(page, 200);
  const before = await counts(page);
  await button(page, "Script queue").click();
  await page.getByRole("table", { name: "Script queue" }).waitFor();
  await button(page, "Show the hordes on the map").click();
  await shows(async () => [await frame(page), await counts(page)], [200, before]);

  await typeScript(page, "sleep 1;");
  await page.getByText("No horde yet").waitFor();
  await page.reload();
  await page.getByText("No horde yet").waitFor();
});
