// Runs every benchmark, or those named, and prints their table. docs/benchmarks.md has the method.

import { statSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { chromium } from "playwright-core";
import { findChromium } from "../xtask/js/chromium.ts";
import { startServer } from "../xtask/js/static-server.ts";
import { hunt } from "./hunt.ts";
import { timeScripts } from "./language.ts";
import type { Benchmark, Row } from "./measure.ts";
import { missionBenchmarks } from "./missions.ts";
import { pageBenchmarks } from "./page/index.ts";
import { rebuild } from "./rebuild.ts";
import { timeRefusals } from "./refusals.ts";
import { timeScaling } from "./scaling.ts";
import { table } from "./table.ts";

const benchmarks = new Map<string, Benchmark>([
  ["language", (context) => timeScripts(context, join(import.meta.dirname, "language"))],
  ...Object.entries(missionBenchmarks),
  ["scaling", timeScaling],
  ["refusals", timeRefusals],
  ["hunt", hunt],
  ...Object.entries(pageBenchmarks),
  ["rebuild", rebuild],
]);

const { values, positionals } = parseArgs({ options: { dev: { type: "boolean" } }, allowPositionals: true });
const dev = values.dev ?? false;
const chosen = (positionals.length > 0 ? positionals : [...benchmarks.keys()]).map((name) => ({ name, run: find(name) }));

const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu"] });
const server = await startServer();
try {
  const rows: Row[] = [];
  for (const { name, run } of chosen) {
    console.error(name);
    try {
      rows.push(...(await run({ browser, url: server.url, dev })));
    } catch (error) {
      // The others' figures are still worth having.
      console.error(`  failed: ${error instanceof Error ? error.message : String(error)}`);
      process.exitCode = 1;
      for (const context of browser.contexts()) await context.close();
    }
  }
  if (rows.length > 0) console.log(`\n${dev ? "Development" : "Release"} builds, Chromium ${browser.version()}\n\n${table(rows)}`);
} finally {
  server.close();
  await browser.close();
}

function find(name: string): Benchmark {
  const known = benchmarks.get(name);
  if (known) return known;
  if (statSync(name, { throwIfNoEntry: false })?.isDirectory()) return (context) => timeScripts(context, name);
  console.error(`"${name}" is neither a folder nor a benchmark; there are: ${[...benchmarks.keys()].join(", ")}`);
  process.exit(2);
}
