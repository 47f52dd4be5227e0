// The Findings tab.

import assert from "node:assert/strict";
import { eventually, pageTest } from "./harness/index.ts";
import { frame, shows, typeScript } from "./playground.ts";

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
