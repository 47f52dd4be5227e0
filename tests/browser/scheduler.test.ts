import assert from "node:assert/strict";
import { eventually, pageTest } from "./harness/index.ts";
import {
  button,
  code,
  frame,
  log,
  openExample,
  queue,
  runInConsole,
  scriptRows,
  seek,
  shows,
  typeScript,
} from "./playground.ts";

const twoScripts = `scriptName "napper";
[] spawn { scriptName "hog"; while {true} do { 10 call TS_fnc_work } };
sleep 1;
systemChat format ["woke in frame %1", diag_frameNo];`;

pageTest("the page opens playing a half-second sleep that takes a second", async (page) => {
  await page.getByText("Its last sleep took 1.00 s").waitFor();
  await page.getByText("asked for 0.50 s").waitFor();
  const first = await frame(page);
  await eventually(async () => assert.ok((await frame(page)) > first));
  assert.equal((await log(page)).at(-1), "Slept for 1.00 s");
});

pageTest("the queue and the log follow a new script, a new frame rate and a step back", async (page) => {
  await seek(page, 30);
  await typeScript(page, twoScripts);
  await shows(async () => (await queue(page)).sort(), ["hog", "napper"]);
  assert.deepEqual(await log(page), []);

  await page.getByRole("spinbutton", { name: "Frames per second" }).fill("20");
  await shows(() => log(page), ["woke in frame 21"]);
  assert.deepEqual([await frame(page), await queue(page)], [30, ["hog"]]);

  await button(page, "Go to frame 21").click();
  await shows(() => queue(page), ["napper", "hog"]);
  await button(page, "Previous frame").click();
  await shows(() => frame(page), 20);
  assert.deepEqual(await log(page), []);
  assert.match(await scriptRows(page).first().innerText(), /napper\s+Why\?\s+Asleep\s+0\.05 s left/);
});

pageTest("the keys step by turn and frame, and each step is spoken", async (page) => {
  await seek(page, 10);
  await typeScript(page, twoScripts);
  await shows(() => queue(page), ["napper", "hog"]);
  await page.getByRole("heading", { name: "Tickscope" }).click();
  const spoken = page.locator(".playground > [aria-live]");
  await page.keyboard.press(".");
  await eventually(async () => assert.match(await spoken.innerText(), /^Frame 11, turn 1 of 2\. napper .* asleep/));
  await page.keyboard.press("Shift+ArrowRight");
  await eventually(async () => assert.match(await spoken.innerText(), /^Frame 11, turn 2 of 2\. hog .* was cut off/));
  await page.keyboard.press("ArrowLeft");
  await eventually(async () => assert.match(await spoken.innerText(), /^Frame 10\. 2 of 2 had a turn/));
  await page.keyboard.press("?");
  await page.getByRole("dialog", { name: "Keys" }).getByText("Previous turn").waitFor();
});

pageTest("a console line runs in the next frame, and what it prints stays text", async (page) => {
  await seek(page, 10);
  await runInConsole(page, `hint format ["<b>%1</b>", diag_frameNo]`);
  await shows(() => log(page), ["<b>11</b>"]);
  await runInConsole(page, "6 * 7");
  await page.getByText("Result: 42").waitFor();
  await button(page, "Clear 2 inputs").click();
  await shows(() => log(page), []);
});

pageTest("the frame rate can change in the middle of a run", async (page) => {
  await seek(page, 11);
  await page.getByRole("combobox", { name: "Where the frame rate applies" }).selectOption("from here on");
  await page.getByRole("spinbutton", { name: "Frames per second" }).fill("10");
  await page.keyboard.press("Enter");
  await page.getByText("100 ms 10 FPS").waitFor();
  await button(page, "Previous frame").click();
  await page.getByText("20.0 ms 50 FPS").waitFor();
});

pageTest("a bad frame rate is explained and stays as typed", async (page) => {
  const field = page.getByRole("spinbutton", { name: "Frames per second" });
  await field.fill("5000");
  await code(page).click();
  await page.getByText("Enter a number from 1 to 1000").waitFor();
  await page.getByText("20.0 ms 50 FPS").waitFor();
  assert.equal(await field.inputValue(), "5000");
});

pageTest("a scheduler setting reruns the scenario", async (page) => {
  await seek(page, 10);
  await page.getByText("Scheduler settings", { exact: true }).click();
  await page.getByRole("combobox", { name: "The budget is" }).selectOption("given to each script");
  await page.getByText("51 of 51", { exact: true }).waitFor();
});

pageTest("an action's button starts its script beside the heavy loop", async (page) => {
  await openExample(page, "An action beside a heavy loop");
  await seek(page, 5);
  await button(page, "Search the area").click();
  await shows(() => frame(page), 6);
  await seek(page, 300);
  await eventually(async () => assert.match((await log(page)).join(), /^The search took (19|20)\d frames/));
});

pageTest("5,000 scripts scroll as a few rows, and give a summary at real time", async (page) => {
  await openExample(page, "5,000 small scripts");
  await page.getByText("of 5,001").waitFor();
  await button(page, "Pause").click();
  await button(page, "Show where it ran out").click();
  await page.getByText(/^Budget ran out: no turn for 4,9/).waitFor();
  await page.getByRole("rowgroup", { name: "Scripts" }).press("End");
  await page.getByRole("cell", { name: "5001", exact: true }).waitFor();
  assert.ok((await scriptRows(page).count()) < 60);

  await page.getByRole("combobox", { name: "Speed" }).selectOption("Real time");
  await button(page, "Play").click();
  await page.getByRole("row", { name: /unit .* 5,000/ }).waitFor();
  assert.equal(await scriptRows(page).count(), 0);
});

pageTest(
  "a phone's width needs no sideways scrolling, and reduced motion opens paused",
  async (page) => {
    await page.getByText("Its last sleep took").waitFor();
    await button(page, "Play").waitFor();
    assert.equal(await page.locator(".root").evaluate((root) => root.scrollWidth), 360);
  },
  { viewport: { width: 360, height: 740 }, reducedMotion: "reduce" },
);
