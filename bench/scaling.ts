// How time and memory grow when a run has ten times the scripts, the frames, the source, the machines, the messages,
// the objects or the triggers.

import type { Scenario } from "../www/index.ts";
import type { Benchmark, Row } from "./measure.ts";
import { median, REPEATS, timeBoth, timeInTurn, type Run, type Timing } from "./timing.ts";

const FACTOR = 10;
const FUNCTIONS_IN_A_FILE = 50;

/** Each has its smaller size, and a scenario of any size that prints "done" once it has checked its work. */
const axes: { name: string; size: number; scenario: (size: number) => Omit<Scenario, "version"> }[] = [
  { name: "scripts", size: 2_000, scenario: manyScripts },
  { name: "frames", size: 5_000, scenario: manyFrames },
  { name: "source", size: 40, scenario: manyFiles },
  { name: "machines", size: 10, scenario: manyMachines },
  { name: "messages", size: 5_000, scenario: manyMessages },
  { name: "objects", size: 1_000, scenario: manyObjects },
  { name: "triggers", size: 100, scenario: manyTriggers },
];

export const timeScaling: Benchmark = async (context) => {
  const rows: Row[] = [];
  for (const { name, size, scenario } of axes) {
    const at = (size: number): Run => ({ name: `${name} at ${size}`, scenario: { version: 1, ...scenario(size) } });
    const [small, large] = [at(size), at(FACTOR * size)];
    const target = { unit: "×", better: "lower", must: 12, aim: 10 } as const;

    // One large run between as many small ones as should take the same time, so that both meet the same noise.
    const half = Array.from({ length: FACTOR / 2 }, () => small);
    const round = [...half, large, ...half];
    const runs = await timeInTurn(context, Array.from({ length: 1 + REPEATS }, () => round).flat());
    if (runs.native.some(({ marks }) => marks.at(-1)?.text !== "done")) throw new Error(`${name}: a run did not finish its work`);
    const [native, wasm] = [timeRatios(runs.native), timeRatios(runs.wasm)];
    const note = `the rounds gave ${spread(native)} natively and ${spread(wasm)} in wasm`;
    rows.push({ measure: `Time at ten times the ${name}`, ...target, native: median(native), wasm: median(wasm), note });

    // A wasm module never gives memory back, so each size needs its own.
    const [few, many] = [await timeBoth(context, { ...small, repeats: 1 }), await timeBoth(context, { ...large, repeats: 1 })];
    const memory = { native: many.native.bytes / few.native.bytes, wasm: many.wasm.bytes / few.wasm.bytes };
    rows.push({ measure: `Memory at ten times the ${name}`, ...target, ...memory });
  }
  return rows;
};

/** One for each round but the first, in which the browser is still optimising the module. That would flatter the ratio. */
function timeRatios(runs: Timing[]): number[] {
  return Array.from({ length: REPEATS }, (_, round) => {
    const times = runs.slice((round + 1) * (FACTOR + 1), (round + 2) * (FACTOR + 1)).map(({ seconds }) => seconds);
    const [large = NaN] = times.splice(FACTOR / 2, 1);
    return large / (times.reduce((sum, time) => sum + time) / times.length);
  });
}

function spread(ratios: number[]): string {
  return `${Math.min(...ratios).toFixed(1)} to ${Math.max(...ratios).toFixed(1)}`;
}

function manyScripts(scripts: number) {
  const init = `
    finished = 0;
    for "_i" from 1 to ${scripts} do {
      _i spawn {
        for "_round" from 1 to 10 do { for "_step" from 1 to 10 do { _this = (_this + _step) % 101 }; sleep 0.02 };
        isNil { finished = finished + 1 };
      };
    };
    waitUntil { finished == ${scripts} };
    systemChat "done";`;
  return { frames: 1_000_000, files: { "init.sqf": init } };
}

function manyFrames(frames: number) {
  const init = `
    for "_i" from 1 to 20 do { _i spawn { while { true } do { _this = (_this * 7) % 101; sleep 0.1 } } };
    addMissionEventHandler ["EachFrame", { if (diag_frameNo == ${frames}) then { systemChat "done" } }];`;
  return { frames, files: { "init.sqf": init } };
}

/** Each client does the same work and sends the same number of messages, however many others there are. */
function manyMachines(machines: number) {
  const init = `
    if (isServer) then { reports = 0; report = { reports = reports + 1 } };
    for "_i" from 1 to 20 do { _i spawn { for "_round" from 1 to 50 do { _this = (_this * 7) % 101; sleep 0.1 } } };
    for "_i" from 1 to 20 do { sleep 0.25; [] remoteExecCall ["report", 2] };
    if (isServer) then { waitUntil { reports == ${20 * machines} }; systemChat "done" };`;
  return { frames: 1_000_000, arma: { world: { players: players(machines) } }, files: { "init.sqf": init } };
}

/** They are all sent within a few seconds, so the number in flight grows too. */
function manyMessages(messages: number) {
  const init = `
    heard = 0;
    hear = { heard = heard + 1 };
    if (isServer) then {
      waitUntil { heard == ${messages} };
      systemChat "done";
    } else {
      for "_i" from 1 to ${messages} do { [_i, "payload"] remoteExecCall ["hear", 2] };
    };`;
  return { frames: 1_000_000, arma: { network: { latencyMs: 2_000 }, world: { players: players(2) } }, files: { "init.sqf": init } };
}

/** Each is made, moved and given a variable, and a hundred searches go through them all. */
function manyObjects(objects: number) {
  const init = `
    for "_i" from 1 to ${objects} do {
      private _box = createVehicle ["Box_NATO_Ammo_F", [0, 0, 0], [], 0, "CAN_COLLIDE"];
      _box setPosATL [500 + _i % 100, 500 + floor (_i / 100), 0];
      _box setVariable ["number", _i];
    };
    private _found = 0;
    for "_i" from 1 to 100 do { _found = count nearestObjects [[550, 550, 0], ["Box_NATO_Ammo_F"], 200] };
    if (_found == ${objects}) then { systemChat "done" };`;
  return { frames: 1_000_000, files: { "init.sqf": init } };
}

/** They watch 50 units for half a minute, and then all fire. */
function manyTriggers(triggers: number) {
  const init = `
    fired = 0; go = false;
    for "_i" from 1 to 50 do { createGroup east createUnit ["O_Soldier_F", [900 + _i, 900, 0], [], 0, "NONE"] };
    for "_i" from 1 to ${triggers} do {
      private _trigger = createTrigger ["EmptyDetector", [900 + _i % 50, 900, 0]];
      _trigger setTriggerArea [100, 100, 0, false];
      _trigger setTriggerActivation ["EAST", "PRESENT", false];
      _trigger setTriggerStatements ["this && go", "fired = fired + 1", ""];
    };
    sleep 30; go = true;
    waitUntil { fired == ${triggers} };
    systemChat "done";`;
  return { frames: 2_000, files: { "init.sqf": init } };
}

export function players(count: number): [number, number][] {
  return Array.from({ length: count }, (_, index) => [1000 + 2 * index, 1000]);
}

function manyFiles(count: number) {
  const definition = (name: string, index: number) => `
    // Keeps the entries that lie within reach.
    ${name} = {
      params ["_entries", ["_reach", ${index}]];
      private _kept = _entries select { CLAMP(_x, 0, 100) < _reach };
      if (_kept isEqualTo []) exitWith { format ["nothing within %1", _reach] };
      _kept
    };`;
  const file = (file: number) =>
    "#define CLAMP(value, least, most) ((value max least) min most)" +
    Array.from({ length: FUNCTIONS_IN_A_FILE }, (_, index) => definition(`fn_${file}_${index}`, index)).join("");
  const init = `
    for "_i" from 0 to ${count - 1} do { call compile preprocessFileLineNumbers format ["part%1.sqf", _i] };
    if ([[1, 50]] call fn_${count - 1}_9 isEqualTo [1]) then { systemChat "done" };`;
  const parts = Array.from({ length: count }, (_, index) => [`part${index}.sqf`, file(index)] as const);
  return { frames: 1_000_000, files: { "init.sqf": init, ...Object.fromEntries(parts) } };
}
