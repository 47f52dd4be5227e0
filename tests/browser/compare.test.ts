// The Compare drawer.

import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import { eventually, pageTest } from "./harness/index.ts";
import { button, code, frame, seek, shows, typeScript } from "./playground.ts";

const busy = `for "_i" from 1 to 20 do { [] spawn { while {true} do { 100 call TS_fnc_work } } };\n`;
const sleeping = `${busy}while {true} do { sleep 0.1; systemChat "tick" };`;
const handling = `${busy}[{ systemChat "tick" }, 0.1] call CBA_fnc_addPerFrameHandler;`;

const drawer = (page: Page): Locator => page.getByRole("region", { name: "Compare" });
const section = (page: Page, name: string): Promise<void> => drawer(page).getByRole("button", { name }).click();
const matches = (what: Locator, pattern: RegExp): Promise<void> =>
  eventually(async () => assert.match(await what.innerText(), pattern));
const lateness = (page: Page): Promise<string[]> =>
  drawer(page).getByRole("row", { name: "Worst sleep lateness" }).getByRole("cell").allInnerTexts();

async function pin(page: Page, text: string): Promise<void> {
  await typeScript(page, text);
  await seek(page, 101);
  await button(page, "Compare").click();
  await button(page, "Pin this run").click();
  await page.getByText("Pinned. Now change").waitFor();
}

pageTest("a per-frame handler in place of a sleep loop shows as an improvement", async (page) => {
  await pin(page, sleeping);
  await shows(() => lateness(page), ["320 ms", "320 ms", "same"]);
  await typeScript(page, handling);
  await shows(() => lateness(page), ["320 ms", "0 ms", "−320 ms better"]);
  await matches(drawer(page), /1 added, 1 removed[^]*sleep 0\.1[^]*CBA_fnc_addPerFrameHandler/);
  await section(page, "Findings");
  await matches(drawer(page), /Gone\s+oversleep/);
  await section(page, "Logs");
  await matches(drawer(page).locator(".compare-log tbody tr").first(), /tick[^]*earlier/);
});

pageTest("runs at two frame rates share a playhead, which a strip moves", async (page) => {
  await pin(page, sleeping);
  await page.getByRole("slider", { name: "Frame rate" }).fill("25");
  const pinned = drawer(page).getByRole("group", { name: "Pinned" });
  await matches(pinned, /Frame 201:/);
  await matches(drawer(page), /Over the first 24\.00 s[^]*worse/);
  await pinned.getByRole("img", { name: "over time" }).click();
  await eventually(async () => assert.ok(Math.abs((await frame(page)) - 300) < 6));
});

pageTest("the pin outlives a worker and a change of view, and a swap loses no text", async (page) => {
  await pin(page, sleeping);
  await page.workers()[0]?.evaluate("void setTimeout(() => { throw new Error('out of memory'); })");
  await page.getByText("was restarted").waitFor();
  await typeScript(page, handling);
  await button(page, "Hordes").click();
  await button(page, "Pin this run").waitFor();
  await button(page, "Arma scheduler").click();
  await shows(() => lateness(page), ["320 ms", "0 ms", "−320 ms better"]);

  await button(page, "Swap").click();
  await matches(code(page), /sleep 0\.1/);
  await shows(() => lateness(page), ["0 ms", "320 ms", "+320 ms worse"]);
  await button(page, "Unpin").click();
  await page.reload();
  await page.getByRole("button", { name: "Undo", exact: true }).click();
  await matches(code(page), /CBA_fnc_addPerFrameHandler/);
});

pageTest("a log too long to align whole says so", async (page) => {
  const note = drawer(page).getByText("Only the first 10,000 lines of each log are compared.");
  await pin(page, `diag_log "one"; sleep 5;`);
  await section(page, "Logs");
  await drawer(page).locator(".compare-log").waitFor();
  assert.equal(await note.count(), 0);
  await typeScript(page, `for "_i" from 1 to 10001 do { diag_log _i }; sleep 5;`);
  await note.waitFor();
});
