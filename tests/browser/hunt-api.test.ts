// The npm package's hunt, held against the command line's.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type * as Package from "../../www/index.ts";
import { attempt, nativeBinary, newFolder } from "../install/consumer.ts";
import { races } from "./races.ts";

const { hunt, run, ScenarioError, witness } = (await import(new URL("../../pkg/index.js", import.meta.url).href)) as typeof Package;
const [binary, folder] = [nativeBinary(), newFolder("hunts")];

function nativeHunt(scenario: Package.Scenario, ...options: string[]): unknown {
  writeFileSync(join(folder, "scenario.json"), JSON.stringify(scenario));
  const { status, stdout, stderr } = attempt(folder, [binary, "hunt", "scenario.json", "--json", ...options]);
  assert.ok(status === 0 || status === 1, stderr);
  return JSON.parse(stdout);
}

for (const [kind, [racy, mended]] of Object.entries(races)) {
  void test(`${kind} is hunted alike in wasm and on any number of threads, and its witness replays`, async () => {
    const report = await hunt(racy);
    for (const threads of ["1", "3"]) assert.deepEqual(report, nativeHunt(racy, "--threads", threads));
    const [found] = report.breaks;
    assert.ok(found, report.answer);
    const faults = ({ diagnostics, findings }: Package.Report) => [...diagnostics, ...findings].map(({ message }) => message);
    assert.deepEqual(faults(await run(racy)), []);
    const replayed = faults(await run(await witness(JSON.stringify(racy), found)));
    assert.ok(replayed.includes(found.fault.message), `${found.fault.message} is not among ${replayed.join("; ")}`);

    const twin = await hunt(mended, { runs: 40, seed: 7 });
    assert.deepEqual([twin.breaks, twin], [[], nativeHunt(mended, "--runs", "40", "--seed", "7")]);
  });
}

void test("what cannot be hunted is refused", async () => {
  const scenario: Package.Scenario = { version: 1, files: { "init.sqf": "hint 'a'" } };
  await assert.rejects(hunt('{ "version": 1, "fsp": 3 }'), (error) => error instanceof ScenarioError && error.line === 1);
  await assert.rejects(hunt({ version: 1, files: { "main.zs": "" } }), /ZQuest runs its scripts in one fixed order/);
  for (const runs of [0, 2 ** 40]) await assert.rejects(hunt(scenario, { runs }), /a hunt tries from 1 to/);
  for (const options of [{ runs: 1.5 }, { runs: NaN }, { seed: -1 }]) await assert.rejects(hunt(scenario, options), RangeError);
});
