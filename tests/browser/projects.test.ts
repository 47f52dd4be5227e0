// A person's own mission in the page: in, around the tree, and out again.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import type { Page } from "playwright-core";
import { pageTest } from "./harness/index.ts";
import { drop, fileOnDisk, mission, onDisk, zipped } from "./mission.ts";
import { button, code, log, queue, scriptRows, seek, shows, typeScript } from "./playground.ts";

const tree = (page: Page) => page.locator(".tree-name").allTextContents();
const notice = (page: Page, text: string) => page.getByRole("alert").getByText(text).waitFor();
const still = { reducedMotion: "reduce" } as const;
const wholeTree = ["lib", "names.hpp", "radio.sqs", "guard.fsm", "init.sqf", "mission.sqm"];

async function openMission(page: Page): Promise<void> {
  await drop(page, onDisk("patrol.Altis", mission));
  await shows(() => log(page), ["Grüße"]);
}

pageTest("a dropped mission with an include, an SQS script and an FSM queues all three kinds", async (page) => {
  await typeScript(page, `hint "mine";`);
  await openMission(page);
  await notice(page, "Opened patrol.Altis: 3 scripts and 2 supporting files. Passed over 1 other file.");
  await seek(page, 3);
  assert.equal((await queue(page)).length, 3);
  assert.deepEqual((await scriptRows(page).locator(".badge").allTextContents()).sort(), ["FSM", "SQS"]);
  await button(page, "Back to my work").click();
  await shows(() => log(page), ["mine"]);
}, still);

pageTest("the diagram marks the state and the link just taken, and leads to the source", async (page) => {
  await openMission(page);
  const marked = () => page.locator(".fsm g:is(.current, .taken) text, .row .fsm-state-name").allTextContents();
  await seek(page, 4);
  await shows(marked, ["Idle", "Idle"]);
  await seek(page, 5);
  await shows(marked, ["Noise", "Alert", "Alert"]);
  await page.locator(".fsm-state", { hasText: "Dead" }).click();
  await page.getByRole("tab", { name: "guard.fsm", selected: true }).waitFor();
  await button(page, "List").click();
  assert.deepEqual(await page.locator(".fsm-list [aria-current] button").allTextContents(), [
    "Alert, current",
    "to Dead if time > 900 priority 2",
    "to Idle if false priority 0",
  ]);
}, still);

pageTest("a zip chosen from the keyboard opens, and its download can be dropped back whole", async (page) => {
  await code(page).waitFor();
  await page.keyboard.press("o");
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: "A zip or a scenario" }).press("Enter"),
  ]);
  await chooser.setFiles(fileOnDisk("patrol.zip", zipped(mission)));
  await shows(() => tree(page), wholeTree);
  await page.getByRole("spinbutton", { name: "Frames per second" }).fill("25");
  await button(page, "Files").click();
  const entry = page.getByRole("button", { name: /^Download/ });
  const [download] = await Promise.all([page.waitForEvent("download"), entry.click()]);
  const zip = readFileSync(await download.path());
  assert.equal(download.suggestedFilename(), "patrol.zip");
  assert.ok("patrol/scenario.json" in unzipSync(zip));

  await page.getByRole("spinbutton", { name: "Frames per second" }).fill("60");
  await drop(page, fileOnDisk("again.zip", zip));
  await notice(page, "Opened again.zip");
  await shows(() => log(page), ["Grüße"]);
  assert.deepEqual(await tree(page), wholeTree);
  assert.equal(await page.getByRole("slider", { name: "Frame rate" }).inputValue(), "25");
}, still);

pageTest("what cannot be opened is refused with the reason, and the draft stays", async (page) => {
  await typeScript(page, `hint "mine";`);
  const bomb = zipped({ "a.sqf": new Uint8Array(20 << 20) });
  const crowd = Array.from({ length: 20_001 }, (_, number) => [`${number}.sqf`, ""] as const);
  const [sizeField, checksumField] = [24, 16];
  const altered = (original: Buffer, field: number) => {
    const zip = Buffer.from(original);
    zip.writeUInt32LE(1 << 20, zip.lastIndexOf("PK\x01\x02") + field);
    return zip;
  };
  for (const [name, content, reason] of [
    ["big.sqf", new Uint8Array(3 << 20), "big.sqf is over the 2 MB limit"],
    ["bomb.zip", bomb, "a.sqf is over the 2 MB limit"],
    ["false-size.zip", altered(bomb, sizeField), "wrap/a.sqf is damaged"],
    ["false-checksum.zip", altered(zipped({ "a.sqf": "1" }), checksumField), "wrap/a.sqf is damaged"],
    ["cut.zip", bomb.subarray(0, 500), "it is not a zip, or its end is missing"],
    ["many.zip", zipped(Object.fromEntries(crowd)), "it holds over 20,000 scripts"],
    ["flag.paa", "", "there is no script in it"],
    ["bad.json", "{", "line 1"],
  ] as const) {
    await drop(page, fileOnDisk(name, content));
    await notice(page, `Could not open ${name}: ${reason}`);
  }
  assert.equal(await code(page).innerText(), `hint "mine";`);
});

pageTest("a loose file joins the project, and what it replaced can be had back after a reload", async (page) => {
  await typeScript(page, `hint "mine";`);
  await drop(page, fileOnDisk("INIT.sqf", `hint "theirs";`));
  await shows(() => log(page), ["theirs"]);
  await page.reload();
  await button(page, "Undo").click();
  await shows(() => log(page), ["mine"]);
});

pageTest("the tree renames and deletes folders from the keyboard, with undo", async (page) => {
  await openMission(page);
  await page.getByRole("tree").press("Home");
  await page.keyboard.press("ArrowLeft");
  await shows(() => tree(page), ["lib", "guard.fsm", "init.sqf", "mission.sqm"]);
  await page.keyboard.press("F2");
  await page.getByLabel("Folder name").fill("parts");
  await page.keyboard.press("Enter");
  await shows(() => tree(page), ["parts", "guard.fsm", "init.sqf", "mission.sqm"]);
  await page.getByRole("tree").press("Delete");
  await shows(() => tree(page), ["guard.fsm", "init.sqf", "mission.sqm"]);
  await button(page, "Undo").click();
  await shows(() => tree(page), ["parts", ...wholeTree.slice(1)]);
}, still);

pageTest("a large project with no init script can be searched, started and edited", async (page) => {
  const script = (number: number) => `hint "${number}";\n// ${"padding ".repeat(20)}`;
  const files = Array.from({ length: 2000 }, (_, number) => [`f/s${number}.sqf`, script(number)] as const);
  await drop(page, fileOnDisk("large.zip", zipped(Object.fromEntries(files))));
  await page.getByLabel("Start with").selectOption("f/s1234.sqf");
  await shows(() => log(page), ["1234"]);
  assert.ok((await tree(page)).length < 100);
  await page.getByLabel("Find a file").fill("s1234");
  await shows(() => tree(page), ["s1234.sqf"]);
  await typeScript(page, `hint "typed";`);
  await page.reload();
  await shows(() => log(page), ["typed"]);
});

pageTest("a zip dropped with a readme opens, and a loose file offers to replace its namesake", async (page) => {
  const files = { "init.sqf": `execVM "functions\\core\\fn_greet.sqf";`, "functions/core/fn_greet.sqf": `hint "old";` };
  await drop(page, fileOnDisk("readme.txt", "Have fun"), fileOnDisk("greet.zip", zipped(files)));
  await notice(page, "Opened greet.zip: 2 scripts. Passed over 1 other file.");
  await drop(page, fileOnDisk("fn_greet.sqf", `hint "new";`));
  await button(page, "Replace functions/core/fn_greet.sqf").click();
  await shows(() => log(page), ["new"]);
  assert.deepEqual(await tree(page), ["functions", "core", "fn_greet.sqf", "init.sqf"]);
  await button(page, "Undo").click();
  await shows(() => log(page), ["old"]);
});
