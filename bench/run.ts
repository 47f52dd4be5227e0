// Times the workloads in this folder, or those named, in Chromium and natively. docs/benchmarks.md has the method.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { chromium, type Page } from "playwright-core";
import type * as Package from "../www/index.ts";
import { findChromium } from "../xtask/js/chromium.ts";
import { repository, startServer } from "../xtask/js/static-server.ts";
import { timeTimeline } from "./timeline.ts";

interface Timing {
  /** Each line that the workload printed, with the seconds since the run began. */
  marks: { text: string; simulated: number; real: number }[];
  diagnostics: Package.Diagnostic[];
}

const folder = join(repository, "bench");
const { values, positionals } = parseArgs({ options: { dev: { type: "boolean" } }, allowPositionals: true });
const known = readdirSync(folder, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? [entry.name] : []));

const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu"] });
const server = await startServer();
try {
  const rows = [["Workload", "Stage", "Simulated", "Wasm", "Speed", "Native", "Speed"]];
  const names = positionals.length > 0 ? positionals : [...known.sort(), "timeline"];
  for (const name of names.filter((name) => name !== "timeline")) {
    const scenario = readWorkload(name);
    const page = await browser.newPage();
    const wasm = stages(name, await timeInPage(page, scenario));
    await page.close();
    const native = stages(name, timeNatively(scenario));
    for (const [index, stage] of wasm.entries()) {
      const twin = native[index];
      if (twin?.simulated !== stage.simulated) throw new Error(`${name} runs differently in wasm and natively`);
      const timed = [stage, twin].flatMap(({ real }) => [`${real.toFixed(2)} s`, `${(stage.simulated / real).toFixed(1)}×`]);
      rows.push([name, stage.text, `${stage.simulated.toFixed(1)} s`, ...timed]);
    }
  }
  const tables = rows.length > 1 ? [rows] : [];
  if (names.includes("timeline")) tables.push(await timeTimeline(await browser.newPage(), server.url));
  console.log(`\n${values.dev ? "Development" : "Release"} builds, Chromium ${browser.version()}\n\n${tables.map(table).join("\n\n")}`);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
} finally {
  server.close();
  await browser.close();
}

/** As the JSON text of a scenario. */
function readWorkload(name: string): string {
  if (!known.includes(name)) throw new Error(`There is no workload "${name}"; there are: ${known.join(", ")}, timeline`);
  const read = (file: string) => readFileSync(join(folder, name, file), "utf8");
  const paths = readdirSync(join(folder, name)).filter((file) => file !== "scenario.json");
  const files = Object.fromEntries(paths.sort().map((path) => [path, read(path)]));
  return JSON.stringify({ ...(JSON.parse(read("scenario.json")) as object), files });
}

async function timeInPage(page: Page, scenario: string): Promise<Timing> {
  // The script's own address gives the page an origin without starting the playground.
  const url = new URL("pkg/index.js", server.url).href;
  await page.goto(url);
  return page.evaluate(
    async ({ url, scenario }) => {
      const { init, Simulation } = (await import(url)) as typeof Package;
      await init();
      const start = performance.now();
      const simulation = await Simulation.start(scenario);
      const marks: Timing["marks"] = [];
      while (!simulation.done && marks.at(-1)?.text !== "end") {
        for (const { text, time } of simulation.step().log) {
          marks.push({ text, simulated: time, real: (performance.now() - start) / 1000 });
        }
      }
      return { marks, diagnostics: simulation.report().diagnostics };
    },
    { url, scenario },
  );
}

function timeNatively(input: string): Timing {
  const command = ["bench", "--quiet", "--bench", "native", "--profile", values.dev ? "dev" : "release"];
  return JSON.parse(execFileSync("cargo", command, { input, encoding: "utf8" })) as Timing;
}

/** The time from each mark to the next. A run that went wrong has no figures. */
function stages(name: string, { marks, diagnostics }: Timing): Timing["marks"] {
  const fault = diagnostics.find(({ severity }) => severity !== "note");
  if (fault) throw new Error(`${name}, frame ${fault.frame}: ${fault.message}`);
  if (marks.at(-1)?.text !== "end") throw new Error(`${name} stopped before it printed "end"`);
  return marks.slice(0, -1).map(({ text, simulated, real }, index) => ({
    text,
    simulated: simulated - (marks[index - 1]?.simulated ?? 0),
    real: real - (marks[index - 1]?.real ?? 0),
  }));
}

function table(rows: string[][]): string {
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const padded = (cell: string, column: number) => (column < 2 ? cell.padEnd(width(column)) : cell.padStart(width(column)));
  return rows.map((row) => row.map(padded).join("  ")).join("\n");
}
