// Choosing one of a repository's missions, and its lobby parameters.

import assert from "node:assert/strict";
import { pageTest } from "./harness/index.ts";
import { drop, onDisk } from "./mission.ts";
import { button, log, shows } from "./playground.ts";

const repository = {
  "maps/Dawn.Altis/description.ext": `class Params {
    class Heading { title = "--- Weather ---"; values[] = {0}; texts[] = {""}; default = 0; };
    class Fog { title = "$STR_fog"; values[] = {0, 0.1}; texts[] = {"Clear", "Thin"}; default = 0; };
  };`,
  "maps/Dawn.Altis/stringtable.xml": `<Project><Key ID="STR_fog"><English>Morning fog</English></Key></Project>`,
  "maps/Dawn.Altis/init.sqf": `hint format ["fog %1", "Fog" call BIS_fnc_getParamValue];`,
  "maps/Dusk.Tanoa/description.ext": "",
  "maps/Dusk.Tanoa/init.sqf": "hint worldName;",
};

pageTest("a repository's missions are listed, and so are the chosen one's parameters", async (page) => {
  await drop(page, onDisk("campaign", repository));
  const mission = page.getByRole("combobox", { name: "Mission" });
  await mission.selectOption({ label: "Dawn.Altis, in maps" });
  await shows(() => log(page), ["fog 0"]);

  await page.getByText("Lobby parameters").click();
  assert.deepEqual(await page.locator(".lobby .label").allTextContents(), ["Morning fog"]);
  const fog = page.getByRole("combobox", { name: "Morning fog" });
  await fog.selectOption({ label: "Thin" });
  await shows(() => log(page), ["fog 0.1"]);
  await button(page, "Use the defaults").click();
  await shows(() => log(page), ["fog 0"]);
  assert.equal(await fog.inputValue(), "0");

  await fog.selectOption({ label: "Thin" });
  await mission.selectOption({ label: "Dusk.Tanoa, in maps" });
  await shows(() => log(page), ["Tanoa"]);
  await page.getByText("Lobby parameters").waitFor({ state: "detached" });
}, { reducedMotion: "reduce" });
