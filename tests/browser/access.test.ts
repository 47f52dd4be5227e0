// A modder's task in each view by keyboard alone, what a screen reader is given, and the user's display settings.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { eventually, pageTest } from "./harness/index.ts";
import { focusFault, hasFocus, press, tab, tabTo } from "./keyboard.ts";
import { button, code, frame, log, scriptRows, seek, shows } from "./playground.ts";

const still = { reducedMotion: "reduce" } as const;
const phone = { ...still, viewport: { width: 360, height: 740 } };
const views = { "Arma scheduler": ".row.script", "ZQuest frame": ".point", Hordes: ".horde-state" };

const hears = (page: Page, words: RegExp) =>
  eventually(async () => assert.match((await page.locator(".playground > [aria-live]").textContent()) ?? "", words));

async function keys(page: Page, ...names: string[]): Promise<void> {
  for (const name of names) await page.keyboard.press(name);
}

async function openView(page: Page, [name, stage]: [string, string]): Promise<void> {
  await button(page, name).click();
  await page.locator(stage).first().waitFor();
}

pageTest("Arma: find why a sleep is late, and mend it", async (page) => {
  await scriptRows(page).first().waitFor();
  await keys(page, "Home", "ArrowRight");
  await hears(page, /^Frame 2\. 1 of 51 had a turn/);
  await keys(page, ".");
  await hears(page, /^Frame 3, turn 1 of 1\. .* was cut off/);
  await keys(page, "End", "y");
  await page.getByRole("group", { name: "Explanation" }).getByText("Asked to sleep").waitFor();

  await tabTo(page, code(page));
  await keys(page, "ControlOrMeta+a");
  await page.keyboard.insertText('[{ systemChat str diag_frameNo }, [], 0.5] call CBA_fnc_waitAndExecute;');
  await tabTo(page, page.getByRole("tab", { name: "Why" }));
  await keys(page, "ArrowLeft");
  await eventually(async () => assert.match((await log(page)).join(), /^2[67]$/));
}, still);

pageTest("ZQuest: move a Waitdraw, so that a marker stops trailing", async (page) => {
  await press(page, button(page, "ZQuest frame"));
  await page.getByRole("tab", { name: /^Findings ?1$/ }).waitFor();
  await tabTo(page, code(page));
  await keys(page, "ControlOrMeta+Home", ...Array<string>(11).fill("ArrowDown"), ...Array<string>(8).fill("Alt+ArrowUp"));
  await page.getByRole("tab", { name: "Findings", exact: true }).waitFor();

  await tabTo(page, page.getByRole("listbox", { name: "Timing points" }));
  await keys(page, "ArrowDown");
  await hears(page, /Point \d+/);
  await keys(page, "Enter");
  await page.getByRole("group", { name: "Explanation" }).getByText("The step at point").waitFor();
  assert.equal(await focusFault(page), undefined);
}, still);

pageTest("Hordes: lower a horde's limit, then stop it", async (page) => {
  await press(page, button(page, "Hordes"));
  await page.locator(".map-surface").waitFor();
  await keys(page, "ArrowRight");
  await hears(page, /^Frame \d+\. \w/);
  await tabTo(page, page.getByRole("textbox", { name: "Living + incoming" }));
  await page.keyboard.type("4");
  await keys(page, "Enter");
  await page.getByRole("region", { name: "Controllers" }).locator("dd").getByText("of 4").waitFor();
  await press(page, button(page, "Stop horde 1"), "Shift+Tab");
  await shows(() => page.locator(".horde-state").innerText(), "Stopped");
  assert.equal(await focusFault(page), undefined);
}, still);

for (const view of Object.entries(views)) {
  pageTest(`${view[0]} at 360 px: Tab crosses the page in sight, and nothing scrolls sideways`, async (page) => {
    await openView(page, view);
    await press(page, button(page, "Timeline"));
    for (const drawer of ["Timeline", "Compare", "Sweep"]) {
      if (drawer !== "Timeline") await press(page, button(page, drawer));
      const box = await page.getByRole("region", { name: drawer, exact: true }).boundingBox();
      assert.ok(box && box.y >= 0 && box.y + box.height <= phone.viewport.height, `${drawer} is at ${box?.y}`);
      assert.equal(await page.locator(".root").evaluate((root) => root.scrollWidth), 360);
    }
  }, phone);

  pageTest(`${view[0]}: playing says nothing frame by frame, and a pause says where it is`, async (page) => {
    await openView(page, view);
    await keys(page, "t", "y");
    await page.getByRole("list", { name: "Lanes" }).waitFor();
    await button(page, "Play").click();
    const playhead = page.getByRole("slider", { name: "Playhead" });
    await shows(() => playhead.getAttribute("aria-valuetext"), "Playing");
    const live = page.locator(':is([aria-live], [role=status], [role=alert], output):not([aria-live="off"], .stage-flags)');
    const heard = new Set<string>();
    for (let sample = 0; sample < 6; sample++) {
      const start = await frame(page);
      await eventually(async () => assert.ok((await frame(page)) > start));
      heard.add((await live.allTextContents()).join(""));
    }
    assert.equal(heard.size, 1, [...heard].join("\n"));
    await button(page, "Pause").click();
    await eventually(async () => assert.match((await playhead.getAttribute("aria-valuetext")) ?? "", /^Frame \d+ of \d+$/));
    await hears(page, /^Frame \d+/);
  }, still);
}

pageTest("the focus follows a row that moves, and stays near a control that goes", async (page) => {
  await seek(page, 60);
  const row = button(page, "Why? busy 12");
  await keys(page, "Shift");
  await row.focus();
  for (const next of [61, 62, 63]) {
    await keys(page, "ArrowRight");
    await shows(() => frame(page), next);
    assert.ok(await hasFocus(row));
  }
  await button(page, "Stop following").press("Enter");
  await shows(() => hasFocus(page.getByRole("region", { name: "This frame" })), true);
  assert.equal(await focusFault(page), undefined);
}, still);

pageTest("a dialog takes the focus, keeps it and gives it back", async (page) => {
  await scriptRows(page).first().waitFor();
  await keys(page, "o");
  const dialog = page.getByRole("dialog");
  await shows(() => hasFocus(dialog), true);
  for (const key of ["Shift+Tab", "Tab", "Tab", "Shift+Tab", "Shift+Tab"] as const) {
    await tab(page, key);
    assert.equal(await dialog.locator(":focus").count(), 1);
  }
  await keys(page, "Escape");
  await shows(() => hasFocus(button(page, "Files")), true);
}, still);

pageTest("with reduced motion no view plays by itself, and a step animates nothing", async (page) => {
  for (const view of Object.entries(views)) {
    await openView(page, view);
    await button(page, "Play").waitFor();
    const start = await frame(page);
    await button(page, "Next frame").click();
    await shows(() => frame(page), start + 1);
    const lengths = await page.locator(".playground").evaluate((all) =>
      [...all.querySelectorAll("*")].flatMap((each) => [getComputedStyle(each).animationDuration, getComputedStyle(each).transitionDuration]),
    );
    assert.deepEqual([...new Set(lengths)], ["0s"]);
  }
}, still);

pageTest("forced colours keep the sliders, the selection and the colours that are data", async (page) => {
  await seek(page, 60);
  await button(page, "Timeline").click();
  const style = (selector: string, property: string) =>
    page.locator(selector).first().evaluate((element, name) => getComputedStyle(element).getPropertyValue(name), property);
  assert.equal(await style(".scrubber input", "appearance"), "auto");
  assert.equal(await style('.masthead [aria-pressed="true"]', "outline-style"), "solid");
  assert.equal(await style(".followed .swatch", "background-color"), "rgb(224, 138, 0)");
  assert.equal(await style(".timeline-canvas", "forced-color-adjust"), "none");
}, { ...still, forcedColors: "active" });

pageTest("beside a lesson, the timeline and the output leave the playback bar clear", async (page) => {
  await button(page, "Lessons").click();
  await page.getByRole("dialog").getByRole("listitem").getByRole("button").first().click();
  await button(page, "Skip the prediction").click();
  await button(page, "Timeline").click();
  const top = async (name: string) => (await page.getByRole("region", { name, exact: true }).boundingBox())?.y;
  assert.equal(await top("Output"), await top("Timeline"));
}, still);
