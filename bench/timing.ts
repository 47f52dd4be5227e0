// Runs a scenario against the wall clock, natively or in Chromium.

import { execFileSync } from "node:child_process";
import { setTimeout as delay } from "node:timers/promises";
import type * as Package from "../www/index.ts";
import type { Context } from "./measure.ts";

/** How often a short run is repeated. The median counts. */
export const REPEATS = 5;

/** Chromium keeps a core busy for a while after it opens or closes a page, and a short run would meet only that. */
const SETTLING_MS = 1500;

export interface Timing {
  /** Each line that the scenario printed on its server, with the seconds since the run began. */
  marks: { text: string; simulated: number; real: number }[];
  /** From the scenario's text to its report. */
  seconds: number;
  /** The peak of the heap natively, and the whole of the module's memory in wasm. */
  bytes: number;
  diagnostics: Package.Diagnostic[];
}

export interface Run {
  name: string;
  scenario: Package.Scenario;
  /** Hand each frame to JavaScript, which gives the marks their real times, and stop at the line `end`. */
  stepwise?: boolean;
  /** The run must report this, and may report other faults too. */
  refusal?: RegExp;
  /** A real mission has errors and warnings of its own. */
  isReal?: boolean;
}

export interface Job extends Run {
  repeats: number;
}

/** The median run of each build. A run that went wrong, or that differs between the two, has no figures. */
export async function timeBoth(context: Context, job: Job): Promise<{ native: Timing; wasm: Timing }> {
  const runs = await timeInTurn(context, Array.from({ length: job.repeats }, () => job));
  return { native: typical(runs.native), wasm: typical(runs.wasm) };
}

/** One run of each job, in order, for each build. Those in wasm share a module. */
export async function timeInTurn(context: Context, jobs: Run[]): Promise<{ native: Timing[]; wasm: Timing[] }> {
  const wasm = await timeInPage(context, jobs);
  await delay(SETTLING_MS);
  const native = jobs.map((job) => timeNatively(context, job));
  jobs.forEach((job, index) => check(job, [wasm[index], native[index]].filter((run) => run !== undefined)));
  return { native, wasm };
}

function check({ name, refusal, isReal }: Run, builds: Timing[]): void {
  for (const { diagnostics } of builds) {
    const faults = diagnostics.filter(({ severity }) => severity !== "note" && !isReal);
    if (!refusal && faults[0]) throw new Error(`${name}, frame ${faults[0].frame}: ${faults[0].message}`);
    const said = faults.map(({ file, line, message }) => `${file}:${line}: ${message}`);
    if (refusal && !said.some((words) => refusal.test(words))) throw new Error(`${name} was not refused as it should be`);
  }
  const printed = ({ marks }: Timing) => JSON.stringify(marks.map(({ text, simulated }) => [text, simulated]));
  if (new Set(builds.map(printed)).size > 1) throw new Error(`${name} runs differently in wasm and natively`);
}

export function median(figures: number[]): number {
  return figures.toSorted((a, b) => a - b)[figures.length >> 1] ?? NaN;
}

/** Memory is that of the first run, since a wasm module never gives any back. */
function typical(runs: Timing[]): Timing {
  const seconds = median(runs.map((run) => run.seconds));
  const [first, middle] = [runs[0], runs.find((run) => run.seconds === seconds)];
  if (!first || !middle) throw new Error("A job needs at least one run");
  return { ...middle, bytes: first.bytes };
}

async function timeInPage({ browser, url: site }: Context, jobs: Run[]): Promise<Timing[]> {
  const page = await browser.newPage();
  // The script's own address gives the page an origin without starting the playground.
  const url = new URL("pkg/index.js", site).href;
  await page.goto(url);
  await delay(SETTLING_MS);
  const scenarios = [...new Set(jobs.map(({ scenario }) => scenario))];
  const runs = await page.evaluate(
    async ({ url, texts, order }) => {
      // The package keeps its memory to itself, so it is noted as the module is made.
      const memories = new Set<WebAssembly.Memory>();
      for (const name of ["instantiate", "instantiateStreaming"] as const) {
        const original = WebAssembly[name] as (...given: unknown[]) => Promise<WebAssembly.Instance | WebAssembly.WebAssemblyInstantiatedSource>;
        const noting = async (...given: unknown[]) => {
          const made = await original(...given);
          const { exports } = "instance" in made ? made.instance : made;
          for (const item of Object.values(exports)) if (item instanceof WebAssembly.Memory) memories.add(item);
          return made;
        };
        Object.assign(WebAssembly, { [name]: noting });
      }
      const { init, Simulation } = (await import(url)) as typeof Package;
      await init();
      if (memories.size === 0) throw new Error("The module's memory was not found");

      const runs: Timing[] = [];
      for (const { text, stepwise } of order) {
        const start = performance.now();
        const elapsed = () => (performance.now() - start) / 1000;
        const simulation = await Simulation.start(texts[text] ?? "");
        const marks: Timing["marks"] = [];
        const mark = ({ text, time }: Package.LogEntry) => marks.push({ text, simulated: time, real: elapsed() });
        while (stepwise && !simulation.done && marks.at(-1)?.text !== "end") simulation.step().log.forEach(mark);
        const { log, diagnostics } = stepwise ? simulation.report() : simulation.finish();
        const seconds = elapsed();
        if (!stepwise) log.filter(({ machine }) => (machine ?? "server") === "server").forEach(mark);
        runs.push({ marks, seconds, diagnostics, bytes: [...memories].reduce((sum, { buffer }) => sum + buffer.byteLength, 0) });
        simulation.free();
      }
      return runs;
    },
    {
      url,
      texts: scenarios.map((scenario) => JSON.stringify(scenario)),
      order: jobs.map(({ scenario, stepwise }) => ({ text: scenarios.indexOf(scenario), stepwise })),
    },
  );
  await page.close();
  return runs;
}

let program: string | undefined;

function timeNatively({ dev }: Context, { scenario, stepwise }: Run): Timing {
  program ??= buildNative(dev, "bench", "native");
  const options = { input: JSON.stringify(scenario), encoding: "utf8", maxBuffer: Infinity } as const;
  return JSON.parse(execFileSync(program, stepwise ? ["--until-end"] : [], options)) as Timing;
}

/** The path of one of the package's programs. */
export function buildNative(dev: boolean, kind: "bench" | "bin", name: string): string {
  const command = ["build", `--${kind}`, name, "--profile", dev ? "dev" : "release", "--message-format", "json-render-diagnostics"];
  const lines = execFileSync("cargo", command, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"], maxBuffer: Infinity });
  const messages = lines.trim().split("\n").map((line) => JSON.parse(line) as { target?: { name: string }; executable?: string });
  const built = messages.find(({ target, executable }) => target?.name === name && executable)?.executable;
  if (!built) throw new Error(`Cargo did not build ${name}`);
  return built;
}
