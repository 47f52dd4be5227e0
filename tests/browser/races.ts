// One race of each kind that a hunt must find, with its mended twin. The plain run of each is fine.

import type { Scenario } from "../../www/index.ts";

const alone = (text: string): Scenario => ({ version: 1, files: { "init.sqf": text } });
const networked = (files: Record<string, string>): Scenario => ({ version: 1, files, arma: { mode: "dedicated" } });
const withJoiner = (text: string): Scenario => ({ ...networked({ "init.sqf": text }), actions: [{ frame: 50, join: [1010, 1000] }] });

/** Two scripts run `body` side by side, and `check` must hold once both have ended. */
function twice(start: string, body: string, check: string): string {
  return [start, "private _jobs = [1, 2] apply { _x spawn {", `    ${body}`, "} };", "waitUntil { _jobs findIf { !scriptDone _x } < 0 };", check].join("\n");
}

const deposit = "funds = funds + 100;";
export const lostUpdate = twice("funds = 0;", deposit, "hint str funds;");
export const mendedUpdate = lostUpdate.replace(deposit, `isNil { ${deposit} };`);

function guarded(start: string, body: string, check: string): [Scenario, Scenario] {
  return [alone(twice(start, body, `assert (${check});`)), alone(twice(start, `isNil { ${body} };`, `assert (${check});`))];
}

const shop = (wait: string) => alone(`[] spawn { prices = [5, 8] };\n[] spawn { ${wait} hint str prices };`);
const build = (wait: string) => alone(`[] spawn { 30 call TS_fnc_work; base = 1 };\n${wait}\nhint str base;`);
const briefing = (wait: string) =>
  networked({ "initServer.sqf": 'zone = "Hill"; publicVariable "zone";', "initPlayerLocal.sqf": `${wait}\nhint zone;` });
const orders = (wait: string) =>
  withJoiner(`if (isServer) then {
    [[], { grade = 2 }] remoteExec ["spawn", -2, true];
    [[], { ${wait} hint str grade }] remoteExec ["spawn", -2, true];
};`);

export const races: Record<string, [racy: Scenario, mended: Scenario]> = {
  "a lost update": [alone(lostUpdate), alone(mendedUpdate)],
  "a test, then an act": guarded("stock = 1; sold = 0;", "if (stock > 0) then { stock = stock - 1; isNil { sold = sold + 1 } };", "sold == 1"),
  "a shared array": guarded("jobs = [7]; done = 0;", "if (count jobs > 0) then { jobs deleteAt 0; isNil { done = done + 1 } };", "done == 1"),
  "a shared hash map": guarded("kills = createHashMap;", 'kills set ["west", (kills getOrDefault ["west", 0]) + 1];', 'kills get "west" == 2'),
  "the order of new scripts": [shop(""), shop('waitUntil { !isNil "prices" };')],
  "a sleep for a wait": [build("sleep 0.5;"), build('waitUntil { !isNil "base" };')],
  "a late message": [briefing("sleep 0.2;"), briefing('waitUntil { !isNil "zone" };')],
  "the JIP queue": [orders(""), orders('waitUntil { !isNil "grade" };')],
};
