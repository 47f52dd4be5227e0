// How time and memory grow when a run has ten times the scripts, the frames or the source.

import type { Scenario } from "../www/index.ts";
import type { Benchmark, Row } from "./measure.ts";
import { REPEATS, timeBoth } from "./timing.ts";

const FUNCTIONS_IN_A_FILE = 50;

/** Each has its smaller size, and a scenario of any size that prints "done" once it has checked its work. */
const axes: { name: string; size: number; scenario: (size: number) => Omit<Scenario, "version"> }[] = [
  { name: "scripts", size: 2_000, scenario: manyScripts },
  { name: "frames", size: 5_000, scenario: manyFrames },
  { name: "source", size: 40, scenario: manyFiles },
];

export const timeScaling: Benchmark = async (context) => {
  const rows: Row[] = [];
  for (const { name, size, scenario } of axes) {
    const time = async (size: number) => {
      const timings = await timeBoth(context, { name: `${name} at ${size}`, scenario: { version: 1, ...scenario(size) }, repeats: REPEATS });
      if (timings.native.marks.at(-1)?.text !== "done") throw new Error(`${name} at ${size} did not finish its work`);
      return timings;
    };
    const [small, large] = [await time(size), await time(10 * size)];
    for (const [what, field] of [["Time", "seconds"], ["Memory", "bytes"]] as const) {
      const [native, wasm] = [large.native[field] / small.native[field], large.wasm[field] / small.wasm[field]];
      rows.push({ measure: `${what} at ten times the ${name}`, unit: "×", better: "lower", must: 12, aim: 10, native, wasm });
    }
  }
  return rows;
};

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
