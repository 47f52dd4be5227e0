// Fields, lists and dialogs speak of the project as it is now, and not as it was.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { startServer } from "../../xtask/js/static-server.ts";
import { eventually, pageTest } from "./harness/index.ts";
import { follow, inFreshProfile, linkTo, share } from "./links.ts";
import { onDisk } from "./mission.ts";
import { button, frame, log, seek, shows, typeScript } from "./playground.ts";

const still = { reducedMotion: "reduce" } as const;
const faults = (page: Page) => page.locator(".field .fault").count();
const number = (page: Page, name: string) => page.getByRole("spinbutton", { name, exact: true });

pageTest("the slider takes the place of a bad frame rate", async (page) => {
  await number(page, "Frames per second").fill("0");
  await shows(() => faults(page), 1);
  const slider = page.getByRole("slider", { name: "Frame rate" });
  await slider.click();
  await shows(() => faults(page), 0);
  assert.equal(await number(page, "Frames per second").inputValue(), await slider.inputValue());
}, still);

pageTest("a sweep does not start while its range is at fault", async (page) => {
  await button(page, "Sweep").click();
  await number(page, "Sweep from").fill("0");
  await button(page, "Run sweep").click();
  assert.ok(await number(page, "Sweep from").evaluate((field) => field.matches(":focus")));
  await button(page, "Seeds").click();
  await shows(() => faults(page), 0);
  assert.equal(await page.locator(".sweep-results").count(), 0);
}, still);

pageTest("an opened line of the log follows the run", async (page) => {
  const opened = () => page.locator(".opened-line p").allTextContents();
  await typeScript(page, `hint "old";`);
  await button(page, "old").click();
  await shows(opened, ["old"]);
  await typeScript(page, `hint "new";`);
  await shows(opened, ["new"]);
  await typeScript(page, "sleep 1;");
  await shows(opened, []);
}, still);

pageTest("the defaults clear a bad InitD, and a script that is gone leaves the slots", async (page) => {
  const files = { "main.zs": "ffc script Mover { void run(int speed) { Waitframes(99); } }" };
  await follow(page, await linkTo({ engine: "zquest", files }));
  await page.getByText("Script slots").click();
  await number(page, "Count").fill("2");
  await number(page, "speed").fill("9999999");
  await shows(() => faults(page), 1);
  await button(page, "Back to the defaults").click();
  await shows(() => faults(page), 0);
  assert.equal(await number(page, "speed").inputValue(), "0");
  await typeScript(page, "// ffc script Mover\nint unused;");
  await shows(() => page.locator(".slot").count(), 0);
}, still);

pageTest("Left lets go of a recorded Right, and of nothing else", async (page) => {
  const files = { "main.zs": "global script Idle { void run() { Waitframes(99); } }" };
  await follow(page, await linkTo({ engine: "zquest", files, actions: [{ frame: 1, hold: ["right", "a"] }] }));
  const pad = page.getByRole("group", { name: "Game buttons" });
  const held = () => pad.getByRole("button", { pressed: true }).evaluateAll((all) => all.map((each) => each.ariaLabel));
  await shows(held, ["Right", "A"]);
  await pad.getByRole("button", { name: "Left" }).click();
  await shows(held, ["Left", "A"]);
}, still);

pageTest("Share promises no frame for code that does not compile", async (page) => {
  await seek(page, 20);
  await typeScript(page, `hint "a`);
  const link = await share(page);
  await page.getByText("The code does not compile, so it opens at the start").waitFor();
  await inFreshProfile(page, link, async (fresh) => {
    await fresh.locator(".problem.error").first().waitFor();
    assert.equal(await frame(fresh), 1);
  });
}, still);

pageTest("an inline element keeps the speed, and says so where CORS is missing", async (page) => {
  await follow(page, await linkTo({ files: { "init.sqf": `hint "slow"; sleep 9;` } }, { speed: 0.25 }));
  await shows(() => log(page), ["slow"]);
  await button(page, "Embed").click();
  await page.getByRole("combobox", { name: "Form" }).selectOption({ index: 1 });
  const snippet = page.getByRole("textbox", { name: "Snippet" });
  await eventually(async () => assert.match(await snippet.inputValue(), /<tick-scope speed="0.25">/));
  const html = `<!doctype html><meta charset="utf-8">${await snippet.inputValue()}`;
  const speed = await page.getByRole("combobox", { name: /speed/i }).inputValue();
  const site = await startServer({ root: onDisk("site", { "index.html": html }) });
  const other = await page.context().newPage();
  try {
    await other.goto(site.url);
    await other.getByRole("alert").getByText("CORS").waitFor();
    const beside = new URL("beside.html", page.url()).href;
    await other.route(beside, (route) => route.fulfill({ contentType: "text/html", body: html }));
    await other.goto(beside);
    await shows(() => other.getByRole("combobox", { name: /speed/i }).inputValue(), speed);
  } finally {
    await other.close();
    site.close();
  }
}, still);
