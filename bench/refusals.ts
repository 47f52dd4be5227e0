// How long a script that would never end runs before a limit stops it.

import { runaways } from "../tests/limits/hostile.ts";
import type { Benchmark, Row } from "./measure.ts";
import { timeBoth } from "./timing.ts";

/** The page gives up on a worker that is silent for this long. */
const STUCK_MS = 15_000;

export const timeRefusals: Benchmark = async (context) => {
  const rows: (Row & { native: number; wasm: number })[] = [];
  for (const [name, { scenario, says }] of Object.entries(runaways())) {
    if (typeof scenario === "string") continue;
    const { native, wasm } = await timeBoth(context, { name, scenario, repeats: 1, refusal: says });
    rows.push({ measure: name, unit: "ms", better: "lower", native: 1000 * native.seconds, wasm: 1000 * wasm.seconds });
  }
  const slowest = (build: "native" | "wasm") => Math.max(...rows.map((row) => row[build]));
  const target = { unit: "ms", better: "lower", must: STUCK_MS, aim: 3000 } as const;
  return [{ measure: "The slowest refusal of an endless loop", ...target, native: slowest("native"), wasm: slowest("wasm") }, ...rows];
};
