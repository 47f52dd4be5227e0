// The npm package, in Node and in a page, against the native binary.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type * as Package from "../../www/index.ts";
import { nativeReport, newFolder } from "../install/consumer.ts";
import { pageTest } from "./harness/index.ts";

const built = new URL("../../pkg/index.js", import.meta.url).href;
const { run, Simulation, ScenarioError } = (await import(built)) as typeof Package;

/** Leans on what could differ between machines: maths, random numbers, number printing, ties and long times. */
const scenario: Package.Scenario = {
  version: 1,
  fps: 59.94,
  frames: 400,
  seed: 2 ** 40 + 7,
  arma: { ties: "shuffled", cpuScale: 1.7, costs: { sin: 33.3 } },
  actions: [
    { frame: 30, console: 'systemChat "Grüße 😀"; 1 / 0' },
    { frame: 50, fps: 23 },
  ],
  files: {
    "init.sqf": `
      for "_n" from 1 to 8 do { [_n] execVM "Jobs\\Worker.sqf" };
      sleep 5;
      systemChat str diag_fps;
      hint str neverSet;`,
    "jobs/worker.sqf": `
      params ["_n"];
      private _sum = 0;
      for "_i" from 1 to 300 do { _sum = _sum + sin (_i * _n) * exp random 3 + _i ^ 0.37 };
      sleep random 2;
      diag_log [_n, _sum, _sum * 1e9, diag_tickTime];`,
  },
};

test("wasm in Node gives the native binary's report", async () => {
  const report = await run(scenario);
  assert.equal(report.log.length, 10);
  assert.equal(report.diagnostics.filter(({ severity }) => severity === "error").length, 2);
  const path = join(newFolder("scenario"), "scenario.json");
  writeFileSync(path, JSON.stringify(scenario));
  assert.deepEqual(report, nativeReport(path));
});

pageTest("a page gives the same report as Node", async (page) => {
  const url = new URL("pkg/index.js", page.url()).href;
  const inPage = await page.evaluate(
    async ({ url, scenario }) => ((await import(url)) as typeof Package).run(scenario),
    { url, scenario },
  );
  assert.deepEqual(inPage, await run(scenario));
});

test("stepping gives the run one frame at a time", async () => {
  const simulation = await Simulation.start(scenario);
  const frames: Package.Frame[] = [];
  while (!simulation.done) frames.push(simulation.step());
  const report = await run(scenario);
  assert.deepEqual(simulation.report(), report);
  assert.equal(simulation.frame, frames.length);
  assert.deepEqual(
    frames.flatMap(({ log }) => log),
    report.log,
  );
  assert.deepEqual(
    frames.flatMap(({ turns }) => turns.filter(({ id }) => id === 0).map(({ script, end }) => `${script} ${end}`)).at(-1),
    "init.sqf finished",
  );
  simulation.free();
});

test("a bad scenario is refused with its cause", async () => {
  await assert.rejects(run('{"version": 1,\n "fsp": 30, "files": {}}'), (error) => {
    assert.ok(error instanceof ScenarioError);
    assert.equal(error.message, "line 2, column 2: unknown key `fsp`; did you mean `fps`?");
    return true;
  });
  await assert.rejects(run({ ...scenario, fps: NaN }), { message: 'fps: expected a number, found "NaN"' });
});
