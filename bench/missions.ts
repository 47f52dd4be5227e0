// Times the missions in this folder against real time.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Scenario } from "../www/index.ts";
import type { Benchmark, Context, Row } from "./measure.ts";
import { timeBoth, type Timing } from "./timing.ts";

const folder = import.meta.dirname;

/** Times real time, in wasm. */
const targets: Record<string, Pick<Row, "must" | "aim">> = {
  saturated: { must: 20, aim: 50 },
  sleepers: { must: 10, aim: 30 },
  horde: { aim: 10 },
  machines: { must: 10 },
};

const found = readdirSync(folder).filter((name) => existsSync(join(folder, name, "scenario.json")));

export const missionBenchmarks: Record<string, Benchmark> = Object.fromEntries(
  [...Object.keys(targets), ...found].map((name) => [name, (context) => timeMission(context, name)]),
);

async function timeMission(context: Context, name: string): Promise<Row[]> {
  const read = (file: string) => readFileSync(join(folder, name, file), "utf8");
  const paths = readdirSync(join(folder, name)).filter((file) => file !== "scenario.json");
  const files = Object.fromEntries(paths.sort().map((path) => [path, read(path)]));
  const scenario = { ...(JSON.parse(read("scenario.json")) as Scenario), files };
  const { native, wasm } = await timeBoth(context, { name, scenario, repeats: 3, stepwise: true });
  if (wasm.marks.at(-1)?.text !== "end") throw new Error(`${name} stopped before it printed "end"`);
  return wasm.marks.slice(0, -1).map(({ text }, stage) => ({
    measure: `${text}, against real time`,
    unit: "×",
    better: "higher",
    ...targets[name],
    native: speed(native, stage),
    wasm: speed(wasm, stage),
  }));
}

/** From the mark before this one. */
function speed({ marks }: Timing, stage: number): number {
  const span = (clock: "simulated" | "real") => (marks[stage]?.[clock] ?? NaN) - (marks[stage - 1]?.[clock] ?? 0);
  return span("simulated") / span("real");
}
