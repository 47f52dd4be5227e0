// The overview of a mission, from its start-up to the stand-in that holds it up.

import assert from "node:assert/strict";
import { pageTest } from "./harness/index.ts";
import { openOutpost } from "./outpost.ts";
import { button, code, scriptRows, seek, shows } from "./playground.ts";

pageTest("a large project is offered an overview, which leads to the code", async (page) => {
  await scriptRows(page).first().waitFor();
  assert.equal(await button(page, "Overview").count(), 0);
  await openOutpost(page);
  await button(page, "Overview").click();
  await seek(page, 100);
  const panel = page.locator(".overview");
  const choose = (name: string) => panel.getByRole("group", { name: "Section" }).getByRole("button", { name }).click();
  await shows(() => panel.locator("li code").allTextContents(), ["preInit OP_fnc_setUp", "initServer.sqf", "init.sqf"]);
  await panel.getByText("its init scripts have not all ended").waitFor();

  await choose("Time");
  const bars = () => panel.locator("button.overview-bar").allTextContents();
  await panel.locator("button.overview-bar", { hasText: "OP_fnc_route" }).click();
  await shows(bars, ["loop.sqf", "OP_fnc_patrols", "OP_fnc_route"]);
  await button(page, "Show all scripts").click();
  await shows(async () => (await bars()).includes("OP_fnc_score"), true);

  await choose("Stand-ins that mattered");
  await panel.locator("li", { hasText: "visibleMap" }).getByText("decided a wait").waitFor();

  await choose("Alive");
  await panel.locator("li", { hasText: "loop.sqf" }).getByRole("button").click();
  await code(page).getByText("OP_fnc_patrols").waitFor();
  assert.match((await panel.locator("li").first().textContent()) ?? "", /^init\.sqfwaits since 0\.1\d s for \{ visibleMap \}/);

  await seek(page, 2);
  await shows(() => panel.locator("li code").allTextContents(), ["initServer.sqf", "init.sqf"]);
});
