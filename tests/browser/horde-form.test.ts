import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import { eventually, pageTest } from "./harness/index.ts";
import { button, frame, log, shows, typeScript } from "./playground.ts";

const form = (page: Page): Locator => page.getByRole("form", { name: "Horde options" });
const field = (page: Page, name: string): Locator => form(page).getByRole("textbox", { name, exact: true });
const faults = (page: Page): Promise<string[]> => form(page).getByRole("alert").allTextContents();

async function openHordes(page: Page): Promise<void> {
  const files = { "init.sqf": `["create", [1000, 1000, 0], [["waves", 0]]] call FF_horror_fnc_hordeControl;` };
  const buffer = Buffer.from(JSON.stringify({ version: 1, files }));
  await button(page, "Files").click();
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "A zip or a scenario" }).click();
  await (await chooser).setFiles({ name: "horde.json", mimeType: "application/json", buffer });
  await button(page, "Apply").waitFor();
}

pageTest("a bad pool and a bad number are explained, and stay while the run plays", async (page) => {
  await openHordes(page);
  await field(page, "Pool").fill("Walker=3, Runner=lots");
  await field(page, "Wave size").fill("2.5");
  await eventually(async () => {
    const [pool, size] = await faults(page);
    assert.equal(pool, `The weight of Runner must be a number, not "lots".`);
    assert.equal(size, "Enter a whole number from 1 to 10000");
  });

  if (await button(page, "Play").isVisible()) await button(page, "Play").click();
  const start = await frame(page);
  await eventually(async () => assert.ok((await frame(page)) > start + 30));
  assert.equal(await field(page, "Pool").inputValue(), "Walker=3, Runner=lots");
  assert.equal(await field(page, "Wave size").inputValue(), "2.5");
  assert.ok(await button(page, "Apply").isDisabled());

  await field(page, "Pool").fill("Walker=3, Runner=1");
  await field(page, "Wave size").fill("25");
  await shows(() => faults(page), []);
  await button(page, "Apply").click();
  await button(page, "Revert").waitFor({ state: "hidden" });
  assert.equal(await field(page, "Wave size").inputValue(), "25");
});

pageTest("a stopped horde is read-only, and starts a new one with its options", async (page) => {
  await openHordes(page);
  await page.getByRole("button", { name: /^Stop horde 1/i }).click();
  await shows(() => field(page, "Waves").isEditable(), false);
  await button(page, "Start a new horde like this").click();
  await button(page, "Options of horde 2").waitFor();
  assert.equal(await field(page, "Waves").inputValue(), "0");
});

pageTest("Copy as SQF writes the call to the clipboard", async (page) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await openHordes(page);
  await field(page, "Radius").fill("77.5");
  await button(page, "Copy as SQF").click();
  await form(page).getByText("Copied").waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(copied, /^\["create", .*\["radius", 77\.5\].* call FF_horror_fnc_hordeControl;\n$/s);
});

pageTest("where the clipboard is refused, the call is shown selected", async (page) => {
  await openHordes(page);
  await page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new DOMException("", "NotAllowedError"));
  });
  await button(page, "Copy as SQF").click();
  const selection = (area: HTMLTextAreaElement): string =>
    area.matches(":focus") ? area.value.slice(area.selectionStart, area.selectionEnd) : "";
  assert.match(await form(page).locator("textarea").evaluate(selection), /^\["create".*hordeControl;\n$/s);
});

pageTest("a change to the world reruns the scripts", async (page) => {
  await openHordes(page);
  await page.getByRole("slider", { name: "Playhead" }).fill("3");
  await typeScript(page, "systemChat str (allPlayers apply { getPosASL _x select 0 });");
  await page.getByText("World settings").click();
  const place = async (name: string, position: string): Promise<void> => {
    await page.getByRole("textbox", { name }).fill(position);
    await page.keyboard.press("Enter");
  };
  await place("Player 1", "900, 950");
  await shows(() => log(page), ["[900]"]);
  await button(page, "Add a player").click();
  // The second player has a machine of their own, where the script runs too.
  await shows(() => log(page), ["[900,1000]", "[900,1000]"]);
  await place("Player 2", "900, north");
  await page.getByRole("alert").getByText("Enter x, y").waitFor();
  await button(page, "Remove this player").first().click();
  await shows(() => log(page), ["[1000]"]);
});
