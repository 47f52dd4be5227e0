// Every view and open panel, at four sizes of window. A new panel adds a row to `tours`.
// With TICKSCOPE_SCREENSHOTS=1, each state is also saved in target/screenshots.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { packageUrl, serve, siteTest, writeSite } from "../sites/index.ts";
import { eventually, pageTest, screenshot } from "./harness/index.ts";
import { layoutFaults } from "./layout-faults.ts";
import { openOutpost } from "./outpost.ts";
import { lostUpdate } from "./races.ts";
import { button, enter, frame, openExample, shows, typeScript } from "./playground.ts";

const phone = { width: 360, height: 740 };
/** Each state is reached in the first. */
const usual = { width: 1280, height: 800 };
const sizes = [usual, { width: 1366, height: 650 }, { width: 1920, height: 1080 }, phone];
const fewestCodeLines = 8;
const still = { reducedMotion: "reduce", viewport: usual } as const;

const bare = `<div style="display: flex">${"<tick-scope>hint 'a'</tick-scope>".repeat(2)}</div>`;
const wrapped = `<div style="display: flex">${"<div><tick-scope>hint 'a'</tick-scope></div>".repeat(2)}</div>`;
const guide = `<!doctype html><meta charset="utf-8"><script src="${packageUrl}pkg/embed.js"></script>${bare}${wrapped}`;
const site = await serve({ root: writeSite("flex", { "index.html": guide }) });

interface State {
  name: string;
  /** Goes on from the state before. */
  reach: (page: Page) => Promise<unknown>;
  /** Shows that the state has been reached. */
  shown: string;
  /** Must be wholly in sight with no scrolling, except on a phone. */
  inSight?: string;
}

const view = (name: string, shown: string, at: number, inSight?: string): State => ({
  name,
  shown,
  ...(inSight && { inSight }),
  async reach(page) {
    await button(page, name).click();
    await page.locator(shown).first().waitFor();
    await page.getByRole("slider", { name: "Playhead" }).fill(String(at));
    await shows(() => frame(page), at);
  },
});
const pressing = (name: string, shown: string): State => ({ name, shown, reach: (page) => button(page, name).first().click() });
const example = (name: string, shown: string): State => ({ name, shown, reach: (page) => openExample(page, name) });
const tab = (name: string): State => ({ name, shown: `[role=tabpanel][aria-label="${name}"] > *`, reach: (page) => page.getByRole("tab", { name }).click() });
const section = (name: string): State => ({
  name,
  shown: `.settings details[open] > summary:has-text("${name}")`,
  reach: (page) => page.locator(".settings summary", { hasText: name }).click(),
});
const dialog = (name: string): State => ({
  name,
  shown: ":popover-open :is(li, dt, textarea)",
  async reach(page) {
    await page.keyboard.press("Escape");
    await button(page, name).click();
  },
});

const tabs = ["Why", "Findings", "Watch", "Problems", "Stand-ins", "Log"].map(tab);
const drawers = [
  pressing("Timeline", ".timeline-labels li"),
  pressing("Compare", ".compare"),
  pressing("Pin this run", ".compare-measures"),
  pressing("Sweep", ".sweep"),
];

const tours: Record<string, State[]> = {
  Arma: [
    view("Arma scheduler", ".row.script", 60),
    pressing("Next turn", ".row.current"),
    ...tabs,
    { ...section("Scheduler settings"), inSight: ".transport" },
    ...drawers,
  ],
  ZQuest: [
    view("ZQuest frame", ".point", 20),
    ...tabs,
    { ...section("Script slots"), inSight: ".slot select" },
    section("Quest settings"),
    ...drawers,
  ],
  Hordes: [view("Hordes", ".horde-state", 200, ".horde-form-actions .primary"), ...tabs, section("World"), ...drawers],
  Machines: [
    view("Arma scheduler", ".row.script", 60),
    pressing("1 machine", ".machines-form"),
    { ...pressing("Join now", ".machines-tiles"), inSight: ".transport" },
    { name: "side by side", shown: ".queues > div + div .row.script", reach: (page) => page.getByLabel("Machine beside it").selectOption("client 1") },
    { name: "many machines", shown: ".machines-bars", reach: (page) => enter(page, "Clients", "40") },
  ],
  Results: [
    example("An FSM overruns the budget", ".fsm"),
    { name: "an error", shown: ".editor-message", reach: (page) => typeScript(page, "x = (;") },
    {
      name: "a stand-in",
      shown: ".editor-stand-in",
      reach: (page) => typeScript(page, "showMap true;\n[] spawn { 60 call TS_fnc_work; loot = 5 };\nsleep 1;\nhint str loot;"),
    },
    tab("Stand-ins"),
    pressing("Sweep", ".sweep"),
    pressing("Run sweep", ".sweep-answer .verdict"),
  ],
  Hunt: [
    { name: "a race", shown: ".cm-content", reach: (page) => typeScript(page, lostUpdate) },
    pressing("Sweep", ".sweep"),
    { ...pressing("Hunt", ".sweep-invitation"), inSight: ".drawer:not([hidden])" },
    pressing("Run hunt", ".hunt-coverage"),
    pressing("Open this run", ".hunt-break[aria-current]"),
    pressing("Keep these instead", ".hunt.outdated"),
  ],
  Overview: [
    { name: "a mission", shown: ".row.script", reach: openOutpost },
    view("Arma scheduler", ".row.script", 100),
    pressing("Overview", ".overview-span"),
    { name: "Alive", shown: ".overview-rows .place", reach: (page) => page.getByRole("button", { name: /^Alive/ }).click() },
    pressing("Time", ".overview-bar"),
  ],
  Dialogs: ["Lessons", "Examples", "Files", "Share", "Embed", "Keys"].map(dialog),
  Lesson: [
    { name: "a prediction", shown: ".choices", reach: openFirstLesson },
    pressing("Skip the prediction", ".row.script"),
    pressing("Now fix it", ".checks"),
    pressing("Timeline", ".timeline-labels li"),
  ],
};

async function openFirstLesson(page: Page): Promise<void> {
  await button(page, "Lessons").click();
  await page.getByRole("dialog").getByRole("listitem").getByRole("button").first().click();
}

/** The share of an element that is on screen, from 0 to 1. */
function shareInSight(page: Page, selector: string): Promise<number> {
  return page.locator(selector).first().evaluate(
    (element) =>
      new Promise<number>((resolve) => new IntersectionObserver(([seen]) => resolve(seen?.intersectionRatio ?? 0)).observe(element)),
  );
}

async function faultsOf(page: Page, { inSight }: State, isPhone: boolean): Promise<string[]> {
  // Two paints let the observers of size redraw what they own.
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  const faults = await page.evaluate(layoutFaults);
  const lines = await page.locator(".cm-scroller").evaluate((code) => code.clientHeight / parseFloat(getComputedStyle(code).lineHeight));
  if (lines < fewestCodeLines) faults.push(`the editor has room for ${lines} lines`);
  if (inSight && !isPhone && (await shareInSight(page, inSight)) < 0.99) faults.push(`${inSight} is out of sight`);
  return faults;
}

for (const [tour, states] of Object.entries(tours)) {
  pageTest(`${tour}: no text overlaps, and every control is in reach`, async (page) => {
    const found: string[] = [];
    for (const state of states) {
      await page.setViewportSize(usual);
      await state.reach(page);
      await page.locator(state.shown).first().waitFor();
      await page.locator('[aria-busy="true"]:visible').first().waitFor({ state: "hidden" });
      for (const size of sizes) {
        await page.setViewportSize(size);
        const place = `${tour}, ${state.name}, ${size.width}`;
        found.push(...(await faultsOf(page, state, size === phone)).map((fault) => `${place}: ${fault}`));
        if (process.env["TICKSCOPE_SCREENSHOTS"]) await screenshot(page, place);
      }
    }
    assert.deepEqual(found, []);
  }, still);
}

pageTest("the check sees overprinted text and a covered control", async (page) => {
  await page.locator(".row.script").first().waitFor();
  await page.locator(".lede p").evaluate((text) => (text.style.marginTop = "-18px"));
  await button(page, "Examples").evaluate((menu) => (menu.style.marginRight = "-70px"));
  const faults = (await page.evaluate(layoutFaults)).join("\n");
  assert.match(faults, /lede .* overlaps lede/);
  assert.match(faults, /"Examples" is out of reach/);
}, still);

pageTest("on a phone, a lesson's run plays in sight, and its log is by the code", async (page) => {
  await openFirstLesson(page);
  await button(page, "Skip the prediction").click();
  await page.locator(".row.script").first().waitFor();
  await eventually(async () => assert.ok((await shareInSight(page, ".budget")) > 0.99));
  await button(page, "Now fix it").click();
  await page.locator(".checks").waitFor();
  const [source, output] = await Promise.all([".source", ".output"].map((pane) => page.locator(pane).boundingBox()));
  assert.ok(source && output && Math.abs(output.y - source.y - source.height) < 20);
  await page.goBack();
  await page.locator(".checks").waitFor({ state: "detached" });
  await page.locator(".row.script").first().waitFor();
}, { ...still, viewport: phone });

pageTest("on a phone, a log row has room for 30 characters", async (page) => {
  await typeScript(page, `systemChat "${"x".repeat(30)}";`);
  const row = page.locator(".log-line .text", { hasText: "xxx" });
  assert.ok(await row.evaluate((text) => text.scrollWidth <= text.clientWidth));
}, { ...still, viewport: phone });

pageTest("a timing point's label gives way to its script's wait", async (page) => {
  await view("ZQuest frame", ".point", 1).reach(page);
  await typeScript(page, "ffc script SpinningBlade { void run() { while (true) Waitframe(); } }");
  const wait = page.locator(".point .chip", { hasText: "SpinningBlade" }).first().getByText("Waitframe");
  assert.ok(await wait.evaluate((text) => text.clientWidth > 0 && text.scrollWidth <= text.clientWidth));
}, still);

pageTest("the keys that the timeline offers work without a click on it, and only while it is open", async (page) => {
  await view("Arma scheduler", ".row.script", 60).reach(page);
  await button(page, "Timeline").click();
  await button(page, "Whole run").click();
  await page.locator('.timeline[aria-busy="false"] [aria-pressed="true"]', { hasText: "Whole run" }).waitFor();
  await button(page, "Timeline").focus();
  for (const key of "wwsd") await page.keyboard.press(key);
  await shows(() => button(page, "Whole run").getAttribute("aria-pressed"), "false");
  assert.equal(await page.getByRole("dialog").count(), 0);
  await page.keyboard.press("t");
  await page.locator(".timeline").waitFor({ state: "hidden" });
  await page.keyboard.press("s");
  await page.getByRole("dialog").waitFor();
}, still);

siteTest("embeds in a flex container share its width", async (page) => {
  await page.goto(site);
  const widths = () => page.locator("tick-scope").evaluateAll((embeds) => embeds.map((embed) => embed.clientWidth));
  await shows(widths, [632, 632, 632, 632]);
}, still);
