// The hunt in the Sweep drawer, its workers, and a project that has a schedule.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import type { Scenario } from "../../www/index.ts";
import { eventually, pageTest } from "./harness/index.ts";
import { share } from "./links.ts";
import { button, code, enter, log, seek, typeScript } from "./playground.ts";
import { lostUpdate, mendedUpdate } from "./races.ts";

const panel = (page: Page) => page.getByRole("region", { name: "Sweep" });
const banner = (page: Page) => page.getByRole("alert").filter({ hasText: "Its schedule is fixed" });
const still = { reducedMotion: "reduce" } as const;

const withCores = (page: Page, cores: number) =>
  page.evaluate((value) => ["hardwareConcurrency", "deviceMemory"].forEach((key) => Object.defineProperty(navigator, key, { value, configurable: true })), cores);

async function hunt(page: Page, script: string): Promise<void> {
  await typeScript(page, script);
  for (const name of ["Sweep", "Hunt", "Run hunt"]) await button(page, name).click();
}

/** The scrubber reaches the end only once the run has been made. */
function endsWith(page: Page, line: string): Promise<void> {
  return eventually(async () => {
    await page.getByRole("slider", { name: "Playhead" }).press("End");
    assert.deepEqual(await log(page), [line]);
  });
}

pageTest("a hunt shows a break, opens it beside the draft, and finds none after the fix", async (page) => {
  await hunt(page, lostUpdate);
  await panel(page).getByText(/^Found 1 break in \d+ schedules/).waitFor();
  await endsWith(page, "200");
  const [good, bad] = ["When it works", "When it breaks"].map((name) => panel(page).getByRole("list", { name }));
  assert.match(await good!.innerText(), /reads funds as 100/);
  assert.doesNotMatch(await bad!.innerText(), /reads funds as 100/);
  assert.match(await panel(page).getByRole("article").innerText(), /isNil/);
  await bad!.getByRole("button", { name: "init.sqf:3" }).first().click();
  await page.keyboard.type("/* here */");
  assert.match(await code(page).innerText(), /\/\* here \*\/ +funds = funds/);
  await panel(page).getByText("Out of date").waitFor();
  await typeScript(page, lostUpdate);
  await panel(page).getByText("Out of date").waitFor({ state: "detached" });

  await button(page, "Open this run").click();
  await banner(page).getByText("You are looking at a run that the hunt found").waitFor();
  await endsWith(page, "100");
  assert.equal(await panel(page).getByText("Out of date").count(), 0);
  await button(page, "Back to my settings").click();
  await endsWith(page, "200");
  assert.equal(await banner(page).count(), 0);

  await button(page, "Open this run").click();
  await typeScript(page, mendedUpdate);
  await button(page, "Run hunt").click();
  await panel(page).getByText("That is no proof that there is none").waitFor();
  await panel(page).getByText("Each run had up to").waitFor();
  await banner(page).waitFor();
  await page.reload();
  await endsWith(page, "200");
  assert.equal(await banner(page).count(), 0);
}, still);

pageTest("a witness travels as a file, a link, a draft and a pin, until its schedule is removed", async (page) => {
  await hunt(page, lostUpdate);
  const [download] = await Promise.all([page.waitForEvent("download"), panel(page).getByRole("button", { name: "Download" }).click()]);
  const witness = JSON.parse(readFileSync(await download.path(), "utf8")) as Scenario;
  assert.deepEqual([witness.files, witness.arma?.schedule?.cuts?.length], [{ "init.sqf": lostUpdate }, 1]);

  await button(page, "Open this run").click();
  const link = await share(page);
  await page.goto("about:blank");
  await page.goto(link);
  await banner(page).getByText("This project replays a run that a hunt found").waitFor();
  await endsWith(page, "100");

  await button(page, "Compare").click();
  await button(page, "Pin this run").click();
  await code(page).press("ControlOrMeta+End");
  await page.keyboard.type(" // mine");
  await eventually(() => assert.equal(new URL(page.url()).hash, ""));
  await page.reload();
  await endsWith(page, "100");
  await button(page, "Remove the schedule").click();
  await endsWith(page, "200");
  assert.equal(await banner(page).count(), 0);
  await button(page, "Compare").click();
  await button(page, "Swap").click();
  await banner(page).waitFor();
  await endsWith(page, "100");
}, still);

pageTest("one worker and several give the same hunt and the same sweep", async (page) => {
  await typeScript(page, `${lostUpdate}\n[] spawn { 60 call TS_fnc_work; loot = 5 };\nsleep 1;\nhint str loot;`);
  await button(page, "Sweep").click();
  let started = 0;
  page.on("worker", () => started++);
  for (const [choice, start, answer] of [["Hunt", "Run hunt", /^Found 2 breaks/], ["Frame rates", "Run sweep", /^It breaks below/]] as const) {
    await button(page, choice).click();
    const texts: string[] = [];
    for (const cores of [1, 3]) {
      await withCores(page, cores);
      started = 0;
      await button(page, start).click();
      await eventually(() => assert.equal(started, cores));
      await panel(page).getByText(answer).waitFor();
      texts.push(await panel(page).innerText());
    }
    assert.equal(texts[0], texts[1]);
  }
  await eventually(() => assert.equal(page.workers().length, 1));
}, still);

pageTest("a long hunt shows its progress, goes on out of sight, and keeps its breaks when it is cancelled", async (page) => {
  const counters = Array.from({ length: 40 }, (_, n) => `n${n} = 0; for "_i" from 1 to 2 do { [] spawn { if (n${n} < 0) then { n${n} = 1 }; n${n} = 0 } };`);
  const evident = "total = 0; for '_i' from 1 to 2 do { [] spawn { private _old = total; 4 call TS_fnc_work; total = _old + 1 } };";
  await withCores(page, 1);
  await enter(page, "Length of the run", "200");
  await hunt(page, `${evident}\n${counters.join("\n")}\nprivate _n = 0; while {true} do { _n = _n + 1 };`);
  await button(page, "Seeds").click();
  await button(page, "Run sweep").waitFor();
  await button(page, "Hunt").click();
  await panel(page).getByRole("article").first().waitFor({ timeout: 90_000 });
  await eventually(async () => assert.ok(Number(await page.getByRole("progressbar", { name: "Hunt progress" }).getAttribute("value")) > 0));
  await button(page, "Cancel").click();
  await panel(page).getByText(/^Found \d+ breaks? in/).waitFor();
  await panel(page).getByText("It was stopped before its end").waitFor();
  await eventually(() => assert.equal(page.workers().length, 1));
}, still);

pageTest("a worker's heart beats during one long run", async (page) => {
  // The session's own worker has started by then, so only the hunt's is heard.
  await seek(page, 2);
  await page.evaluate(() => {
    globalThis.Worker = class extends Worker {
      constructor(url: string | URL) {
        super(url);
        this.addEventListener("message", ({ data }: MessageEvent<Uint8Array>) => (document.title += data.length === 0 ? "♥" : "✓"));
      }
    };
  });
  await enter(page, "Length of the run", "100000");
  await hunt(page, "private _n = 0; while {true} do { _n = _n + 1 };");
  await eventually(async () => assert.match(await page.title(), /^[^✓]*♥{5}/));
  await button(page, "Cancel").click();
  await panel(page).getByText("nothing was tested").waitFor();
}, still);

pageTest("on a phone the drawer opens in sight, and a break's two orders are stacked", async (page) => {
  await typeScript(page, lostUpdate);
  await page.getByRole("heading", { level: 1 }).scrollIntoViewIfNeeded();
  await button(page, "Sweep").click();
  await eventually(async () => {
    const box = await panel(page).boundingBox();
    assert.ok(box && box.y >= 0 && box.y + box.height <= 740, JSON.stringify(box));
  });
  for (const name of ["Hunt", "Run hunt"]) await button(page, name).click();
  await panel(page).getByText(/^Found 1 break/).waitFor();
  const [good, bad] = await Promise.all(["When it works", "When it breaks"].map((name) => panel(page).getByRole("list", { name }).boundingBox()));
  assert.ok(good && bad && good.x === bad.x && good.y + good.height < bad.y);
}, { ...still, viewport: { width: 360, height: 740 } });

pageTest("ZQuest has no hunt", async (page) => {
  await seek(page, 2);
  await button(page, "Sweep").click();
  await button(page, "Hunt").click();
  await button(page, "ZQuest frame").click();
  await button(page, "Run sweep").waitFor();
  assert.equal(await button(page, "Hunt").count(), 0);
}, still);

pageTest("the lesson on the hunt is judged by one", async (page) => {
  await page.goto(`${page.url()}#lesson=hunt`);
  for (const name of ["Skip the prediction", "Sweep", "Hunt", "Run hunt"]) await button(page, name).click();
  await panel(page).getByText(/^Found 1 break/).waitFor();
  await button(page, "Open this run").click();
  await button(page, "Now fix it").click();
  const goal = page.getByRole("list", { name: "Goal" });
  await goal.getByText("a schedule breaks it at buy.sqf, line 3").waitFor();
  await typeScript(page, "if ([{ stock = stock - 1; stock >= 0 }] call CBA_fnc_directCall) then { call handOver };");
  await goal.getByText(/no break in \d+ schedules/).waitFor();
  await page.getByText("Goal met", { exact: true }).waitFor();
}, still);
