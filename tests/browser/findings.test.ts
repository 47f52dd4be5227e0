// The Findings tab.

import assert from "node:assert/strict";
import { eventually, pageTest } from "./harness/index.ts";
import { frame, seek, shows, typeScript } from "./playground.ts";

pageTest("a finding leads to its frame, and goes with its remedy", async (page) => {
  await typeScript(page, "sleep 0.1;\nisNil { 50 call TS_fnc_work };\nsleep 100;");
  await page.getByRole("tab", { name: "Findings" }).click();
  const list = page.getByRole("list", { name: "Findings" });
  await eventually(async () => assert.match(await list.innerText(), /^frame-spike: Frame 6 took 66\.0 ms[^]*init\.sqf:2/));
  await list.getByText("#6").click();
  await shows(() => frame(page), 6);

  await typeScript(page, "sleep 0.1;\n50 call TS_fnc_work;\nsleep 100;");
  await page.getByText("No timing faults have been seen").waitFor();
});

pageTest("a finding is tagged on its line, with a card for the pointer and the keyboard", async (page) => {
  await typeScript(page, "sleep 0.1;\nisNil { 50 call TS_fnc_work };\nsleep 100;");
  const tag = page.locator(".cm-line").nth(1).getByRole("button", { name: "Finding: frame-spike" });
  const card = page.locator(".finding-card");
  await tag.waitFor();
  assert.equal(await page.locator(".editor-underline").count(), 0);

  await page.keyboard.press("F8");
  assert.match(await card.innerText(), /Frame 6 took 66\.0 ms/);
  await page.keyboard.press("Shift+F8");
  await shows(() => frame(page), 6);
  await page.keyboard.press("Escape");
  await card.waitFor({ state: "detached" });

  await seek(page, 2);
  await tag.hover();
  await card.getByRole("button", { name: "Go to frame 6" }).click();
  await shows(() => frame(page), 6);

  await typeScript(page, "sleep 0.1;\n50 call TS_fnc_work;\nsleep 100;");
  await shows(() => page.locator(".editor-finding-tag").count(), 0);
});

pageTest("findings of one kind on one line share a tag and a card", async (page) => {
  await typeScript(page, "sleep 0.1;\nisNil { 50 call TS_fnc_work }; sleep 0.1; isNil { 90 call TS_fnc_work };\nsleep 100;");
  await page.getByRole("tab", { name: /^Findings ?2$/ }).waitFor();
  await page.locator(".editor-finding-tag").click();
  await shows(() => page.locator(".finding-card .finding-head").count(), 2);
});
