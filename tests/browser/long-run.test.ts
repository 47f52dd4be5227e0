// A run that is longer than its scrubber.

import assert from "node:assert/strict";
import { eventually, pageTest } from "./harness/index.ts";
import { button, frame, seek, shows, typeScript } from "./playground.ts";

pageTest("a long sleep is one click, and the run's length can be set", async (page) => {
  await typeScript(page, "sleep 15; isNil { 90 call TS_fnc_work }; sleep 60; hint 'late';");
  await seek(page, 5);
  await page.getByRole("tab", { name: "Findings" }).click();
  await page.getByText("What comes later is not tested yet").waitFor();
  await button(page, "Skip to what happens next").click();
  await shows(() => frame(page), 751);

  const length = page.getByRole("spinbutton", { name: "Length of the run" });
  await length.fill("0");
  await length.press("Enter");
  await page.getByText("Enter a whole number of frames").waitFor();
  await length.fill("9000");
  await length.press("Enter");
  await page.getByText("This covers the whole run").waitFor();
});

pageTest("Watch opens on its newest write", async (page) => {
  await typeScript(page, "n = 0; while {true} do { n = n + 1; sleep 0.01 };");
  await seek(page, 500);
  await page.getByRole("tab", { name: "Watch" }).click();
  await button(page, "n").click();
  await page.getByText("501 writes").waitFor({ state: "attached" });
  const gap = () => page.getByRole("list", { name: "Writes" }).evaluate((it) => it.scrollHeight - it.scrollTop - it.clientHeight);
  await eventually(async () => assert.ok((await gap()) < 4));
  await shows(() => page.locator(".write code").last().innerText(), "500");
});

pageTest("Watch stays on its newest write while a long replay adds more", async (page) => {
  await typeScript(page, `n = 0; for "_i" from 1 to 40000 do { n = n + 1 }; sleep 99;`);
  await seek(page, 500);
  await page.getByRole("tab", { name: "Watch" }).click();
  await button(page, "n").click();
  await page.getByText("40,001 writes").waitFor({ state: "attached" });
  await shows(() => page.locator(".write code").last().innerText(), "40000");
});
