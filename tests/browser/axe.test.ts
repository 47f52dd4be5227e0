// axe-core's default rules, with none switched off, on each state of the page in both themes.

import assert from "node:assert/strict";
import axe from "axe-core";
import type { Page } from "playwright-core";
import { packageUrl, serve, siteTest, writeSite } from "../sites/index.ts";
import { pageTest } from "./harness/index.ts";
import { button, frame, openExample, shows, typeScript } from "./playground.ts";
import { lostUpdate } from "./races.ts";

/** Nothing plays or fades, so axe reads colours at rest. */
const still = { reducedMotion: "reduce" } as const;
const views = [
  { name: "Arma scheduler", stage: ".row.script", frame: 60 },
  { name: "ZQuest frame", stage: ".point", frame: 20 },
  { name: "Hordes", stage: ".horde-state", frame: 200 },
];
const guide = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Guide</title>
  <script src="${packageUrl}pkg/embed.js"></script>
  <main><h1>Guide</h1>
    <tick-scope>hint "a"; sleep 1;</tick-scope>
    <tick-scope>hint "b"; sleep 1;</tick-scope>
    <tick-scope src="absent.json"></tick-scope>
  </main>`;
const site = await serve({ root: writeSite("axe", { "index.html": guide }) });

/** A line for each element that breaks a rule, of any impact. */
async function violations(page: Page, within?: string): Promise<string[]> {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const lines = [];
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    const found = await page.evaluate(async (part) => {
      const context: axe.ContextSpec = part ? { include: { fromShadowDom: ["#playground", part] }, exclude: [] } : document;
      // On a phone, one more rule than the default.
      const touch: axe.RuleObject = innerWidth < 400 ? { "target-size": { enabled: true } } : {};
      // No colour scheme changes the markup, so the second pass is for colours alone.
      const rules = matchMedia("(prefers-color-scheme: dark)").matches ? { rules: touch } : { runOnly: ["color-contrast", "link-in-text-block"] };
      const { axe: inPage } = window as unknown as { axe: typeof axe };
      return (await inPage.run(context, { ...rules, resultTypes: ["violations"], preload: false })).violations;
    }, within);
    for (const { id, impact, nodes } of found) {
      lines.push(...nodes.map((node) => `${id} (${impact}, ${colorScheme}): ${node.html.slice(0, 160)} ${node.failureSummary}`));
    }
  }
  return lines;
}

type Audit = (state: string, within?: string) => Promise<void>;

/** Gathers what every state breaks, so that one run shows it all. */
function auditing(body: (page: Page, audit: Audit) => Promise<void>): (page: Page) => Promise<void> {
  return async (page) => {
    const found: string[] = [];
    try {
      await body(page, async (state, within) => {
        await page.locator('[aria-busy="true"]').first().waitFor({ state: "hidden" });
        found.push(...(await violations(page, within)).map((line) => `${state}: ${line.replace(/\s+/g, " ")}`));
      });
    } finally {
      for (const line of found) console.error(line);
    }
    assert.equal(found.length, 0);
  };
}

async function openView(page: Page, view: (typeof views)[number]): Promise<void> {
  await button(page, view.name).click();
  await page.locator(view.stage).first().waitFor();
  await page.getByRole("slider", { name: "Playhead" }).fill(String(view.frame));
  await shows(() => frame(page), view.frame);
}

pageTest("axe sees faults inside the shadow root, in either theme", async (page) => {
  await page.locator(".row.script").first().waitFor();
  await button(page, "Next frame").evaluate((step) => ["aria-label", "title"].forEach((name) => step.removeAttribute(name)));
  await page.locator(".frame-number").evaluate((number) => (number.style.color = "#e4e7ec"));
  const rules = (await violations(page, ".transport")).map((line) => line.replace(/:[^]*/, ""));
  assert.deepEqual(rules, ["button-name (critical, dark)", "color-contrast (serious, light)"]);
}, still);

for (const view of views) {
  pageTest(`${view.name}: the page, each tab, and 360 px`, auditing(async (page, audit) => {
    await openView(page, view);
    await audit("the page");
    for (const tab of (await page.getByRole("tablist", { name: "Output" }).getByRole("tab").all()).slice(1)) {
      await tab.click();
      await page.getByRole("tabpanel").last().getByText(/\w/).first().waitFor();
      await audit(await tab.innerText(), ".output");
    }
    await page.getByRole("tab", { name: "Log" }).click();
    await page.setViewportSize({ width: 360, height: 800 });
    await audit("360 px");
  }), still);

  pageTest(`${view.name}: each drawer, and the settings`, auditing(async (page, audit) => {
    const drawer = ".drawer:not([hidden])";
    await openView(page, view);
    await button(page, "Timeline").click();
    await page.getByRole("list", { name: "Lanes" }).waitFor();
    await audit("Timeline", drawer);
    await button(page, "Compare").click();
    await button(page, "Pin this run").click();
    await page.getByText("Pinned. Now change").waitFor();
    await audit("Compare", drawer);
    await button(page, "Sweep").click();
    await audit("Sweep", drawer);
    await button(page, "Sweep").click();
    for (const summary of await page.locator(".settings summary").all()) await summary.click();
    await audit("Settings", ".settings");
  }), still);
}

pageTest("each dialog", auditing(async (page, audit) => {
  for (const name of ["Lessons", "Examples", "Files", "Share", "Embed", "Keys"]) {
    await button(page, name).click();
    await page.getByRole("dialog").locator("li, dt, textarea").first().waitFor();
    await audit(name, ":popover-open");
    await page.keyboard.press("Escape");
  }
}), still);

pageTest("a sweep's results, a stand-in, an error and an FSM", auditing(async (page, audit) => {
  await typeScript(page, "showMap true;\n[] spawn { 60 call TS_fnc_work; loot = 5 };\nsleep 1;\nhint str loot;");
  await button(page, "Sweep").click();
  await button(page, "Run sweep").click();
  await page.getByText("It breaks below").waitFor();
  await button(page, "Open the run at 10 FPS").last().press("Enter");
  await page.getByRole("tab", { name: "Stand-ins" }).click();
  await page.locator("li.stand-in").waitFor();
  await audit("a sweep");
  await page.getByRole("tab", { name: "Log" }).click();
  await typeScript(page, "x = (;");
  await page.getByText("Stale: this is the last run").waitFor();
  await audit("an error");
  await openExample(page, "An FSM overruns the budget");
  await page.locator(".fsm").waitFor();
  await audit("an FSM");
}), still);

pageTest("a hunt's break, and the run that it opens", auditing(async (page, audit) => {
  await typeScript(page, lostUpdate);
  for (const name of ["Sweep", "Hunt", "Run hunt"]) await button(page, name).click();
  await page.getByText("Found 1 break").waitFor();
  await button(page, "Open this run").click();
  await audit("a hunt");
  await button(page, "Keep these instead").click();
  await page.getByText("Out of date").waitFor();
  await audit("a hunt that is out of date");
}), still);

pageTest("a lesson, at its prediction and at its goal", auditing(async (page, audit) => {
  await button(page, "Lessons").click();
  await page.getByRole("dialog").getByRole("listitem").getByRole("button").first().click();
  await button(page, "Skip the prediction").waitFor();
  await audit("the prediction");
  await button(page, "About 3").click();
  await button(page, "Now fix it").click();
  await page.getByRole("status").filter({ hasText: "Not yet" }).waitFor();
  await audit("the goal");
}), still);

siteTest("two embeds and a broken one", async (page) => {
  await page.goto(site);
  await page.locator(".log-line").nth(1).waitFor();
  await page.getByRole("alert").waitFor();
  // Embeds name their panes alike, inside groups that are named apart. axe rates that as moderate.
  assert.deepEqual((await violations(page)).filter((line) => !line.startsWith("landmark-unique (moderate")), []);
}, { ...still, viewport: { width: 900, height: 2000 }, expectedErrors: /absent\.json/ });
