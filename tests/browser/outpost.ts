// A mission with enough files to be offered an overview.

import type { Page } from "playwright-core";
import { drop, onDisk, type Files } from "./mission.ts";

const names = ["setUp", "patrols", "route", "score"];
const outpost: Files = {
  "description.ext": `class CfgFunctions { class OP { class main { file = "fn";
    class setUp { preInit = 1; }; ${names.slice(1).map((name) => `class ${name} {};`).join(" ")} }; }; };`,
  "fn/fn_setUp.sqf": "OP_posts = []; for '_i' from 1 to 40 do { OP_posts pushBack [_i, _i] };",
  "fn/fn_patrols.sqf": "{ _x call OP_fnc_route } forEach OP_posts; call OP_fnc_score;",
  "fn/fn_route.sqf": "for '_i' from 1 to 20 do { _this vectorAdd [_i, 1] };",
  "fn/fn_score.sqf": "for '_i' from 1 to 200 do { OP_score = sqrt _i };",
  "initServer.sqf": "sleep 0.2; execVM 'loop.sqf';",
  "loop.sqf": "while { true } do { call OP_fnc_patrols; sleep 0.1 };",
  "init.sqf": "sleep 0.1;\nwaitUntil { visibleMap };",
};

export async function openOutpost(page: Page): Promise<void> {
  await drop(page, onDisk("outpost", outpost));
  await page.getByRole("button", { name: "Overview", exact: true }).waitFor();
}
