// The queue's rows, whose elements pass from script to script.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { pageTest } from "./harness/index.ts";
import { button, frame, queue, scriptRows, seek, shows, typeScript } from "./playground.ts";

const hog = "while {true} do { 100 call TS_fnc_work };";

/** One script has a turn in each frame, and then goes to the back. */
async function openLongQueue(page: Page): Promise<void> {
  await typeScript(page, `for "_i" from 1 to 200 do { _i spawn { scriptName str _this; ${hog} } }; ${hog}`);
  await seek(page, 5);
  await page.locator(".figures").getByText("of 201").waitFor();
}

pageTest("a row keeps the focus while its script moves up the queue", async (page) => {
  await openLongQueue(page);
  // By now each script has named itself.
  await seek(page, 220);
  const before = await queue(page);
  await scriptRows(page).nth(5).locator(".who").focus();
  await page.getByRole("button", { name: "Next frame" }).dispatchEvent("click");
  await shows(async () => (await queue(page)).slice(0, 10), before.slice(1, 11));
  assert.equal(await page.locator(".row .who:focus").textContent(), before[5]);
  assert.equal(new Set(await queue(page)).size, await scriptRows(page).count());
});

pageTest("a scrolled queue that an edit shrinks has its rows in sight", async (page) => {
  await openLongQueue(page);
  await page.locator(".queue .scroller").evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await scriptRows(page).getByText("init.sqf", { exact: true }).waitFor();
  await seek(page, 6);
  await typeScript(page, hog);
  await shows(() => queue(page), ["init.sqf"]);
  const slide = await scriptRows(page).evaluate((row) => Number(row.style.getPropertyValue("--moved")));
  assert.ok(slide <= 1, `it slides in from ${slide} rows below`);
});

// A `:has()` rule on an ancestor of the queue would restyle every token of the code too.
pageTest("a step restyles the queue and leaves the code alone", async (page) => {
  const tokensPerLine = 150;
  await typeScript(page, `for "_i" from 1 to 200 do { 0 spawn { ${hog} } };\n${`[${"1,".repeat(tokensPerLine)}1];\n`.repeat(6)}`);
  await seek(page, 220);
  const browser = page.context().browser();
  assert.ok(browser);
  for (const panel of [page.getByRole("tab", { name: "Log" }), button(page, "Sweep")]) {
    await panel.click();
    const [from, tokens] = [await frame(page), await page.locator(".cm-line span").count()];
    await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline.invalidationTracking"] });
    await button(page, "Next frame").dispatchEvent("click");
    await shows(() => frame(page), from + 1);
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    const restyled: string[] = (await browser.stopTracing()).toString().match(/"nodeName":"[^"]*"/g) ?? [];
    assert.ok(restyled.some((name) => name.includes("row script")));
    assert.ok(tokens > tokensPerLine);
    assert.deepEqual(restyled.filter((name) => name.includes("syntax-number")), []);
  }
});
