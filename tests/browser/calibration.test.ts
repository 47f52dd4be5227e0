// Match my game: the script is copied, run in the npm package as a stand-in for a game, and its result pasted back.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import type * as Package from "../../www/index.ts";
import { pageTest, screenshot } from "./harness/index.ts";
import { button, log, openExample, shows, typeScript } from "./playground.ts";

const { run } = (await import(new URL("../../pkg/index.js", import.meta.url).href)) as typeof Package;

const dialog = (page: Page) => page.getByRole("dialog", { name: "Match my game" });
const result = (page: Page) => page.getByRole("textbox", { name: "The script's result" });
const multiplier = (page: Page) => page.getByRole("spinbutton", { name: "Cost multiplier" }).inputValue();

async function open(page: Page): Promise<void> {
  if (!(await button(page, "Match my game").isVisible())) await page.getByText("Scheduler settings", { exact: true }).click();
  await button(page, "Match my game").click();
}

async function reportFile(script: string): Promise<string> {
  const arma = { cpuScale: 2, newScripts: "front" as const, costs: { getPos: 40 } };
  const report = await run({ version: 1, fps: 40, frames: 2400, arma, files: { "init.sqf": script } });
  return report.log.map(({ text }) => `21:04:10 ${text}\n`).join("");
}

pageTest("a game's result becomes a profile that any project can use", async (page) => {
  await typeScript(page, "systemChat str round (1000 * (diag_codePerformance [{ getPos player }, 0, 9] select 0));");
  await shows(() => log(page), ["3"]);
  await open(page);
  await button(page, "Copy the script").click();
  await dialog(page).getByText("The script is on the clipboard.").waitFor();
  const text = await reportFile(await page.evaluate(() => navigator.clipboard.readText()));

  await result(page).fill(text.slice(0, text.length / 2));
  await dialog(page).getByText(/cut off/).waitFor();
  await result(page).fill(text.replace("values|1 1", "values|1 0"));
  const contradicted = dialog(page).locator(".is-contradicted span");
  await shows(() => contradicted.allInnerTexts().then((texts) => texts.map((it) => it.replace(/\s+/g, " "))), [
    "A new script joins the queue at the back The measured settings follow your game.",
    "compileFinal of a hash map gives a copy No setting changes this, so please report it.",
  ]);
  assert.match(await dialog(page).locator("pre").innerText(), /gives a copy \(values: 1 0 1\)/);
  await screenshot(page, "match my game");
  await page.getByRole("textbox", { name: "The profile's name" }).pressSequentially("<b>Laptop</b>");
  await page.keyboard.press("Enter");
  await shows(() => log(page), ["80"]);
  await button(page, "Undo").click();
  await shows(() => log(page), ["3"]);

  await page.reload();
  await openExample(page, "Five scripts");
  await open(page);
  await button(page, "Use <b>Laptop</b>").click();
  await shows(() => multiplier(page), "2");
  await page.getByText("Using <b>Laptop</b>").waitFor();
  await open(page);
  await dialog(page).getByText("in use").waitFor();
  await button(page, "Delete <b>Laptop</b>").click();
  await dialog(page).getByRole("button", { name: "Undo" }).click();
  await button(page, "<b>Laptop</b>").click();
  await dialog(page).getByText("It ran at 40 FPS").waitFor();
}, { reducedMotion: "reduce", permissions: ["clipboard-read", "clipboard-write"] });

pageTest("a report file can be chosen, and a profile that storage refuses is still used", async (page) => {
  await open(page);
  const buffer = Buffer.from("9:00:00 J\xfcrgen\r\nTICKSCOPE|begin|1|\r\nTICKSCOPE|frame|40|\r\nTICKSCOPE|end|1|\r\n", "latin1");
  await page.getByLabel("Choose a report file").setInputFiles({ name: "arma3.rpt", mimeType: "text/plain", buffer });
  await dialog(page).getByText("It ran at 25 FPS").waitFor();
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new Error("full");
    };
  });
  await button(page, "Keep and use").click();
  await dialog(page).getByText(/the profile was not kept/).waitFor();
  await shows(() => page.getByRole("spinbutton", { name: "Frames per second" }).inputValue(), "25");
  await screenshot(page, "match my game on a phone");
}, { reducedMotion: "reduce", viewport: { width: 360, height: 700 } });
