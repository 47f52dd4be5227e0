// The npm package. The types in www/api are generated from the Rust ones.

import initWasm, { huntScenario, ScenarioRun, witnessOf } from "../pkg/tickscope_wasm.js";
import type { Break, Frame, HuntReport, Report } from "./api/report.js";
import type { Scenario } from "./api/scenario.js";

export type * from "./api/report.js";
export type * from "./api/scenario.js";

/** Runs a scenario to its end. The report is the one that `tickscope run --json` prints. */
export async function run(scenario: Scenario | string): Promise<Report> {
  const simulation = await Simulation.start(scenario);
  try {
    return simulation.finish();
  } finally {
    simulation.free();
  }
}

export interface HuntOptions {
  /** The most schedules to try. The default is 200. */
  runs?: number;
  /** Chooses among schedules that are equally promising. The default is 1. */
  seed?: number;
}

/**
 * Searches the schedules that Arma allows for those that break a scenario, on the thread that calls it. The report is
 * the one that `tickscope hunt --json` prints.
 */
export async function hunt(scenario: Scenario | string, { runs, seed }: HuntOptions = {}): Promise<HuntReport> {
  for (const [name, value] of Object.entries({ runs, seed })) {
    if (value !== undefined && !(Number.isSafeInteger(value) && value >= 0)) throw new RangeError(`${name} must be a whole number, and not negative`);
  }
  return JSON.parse(await withJson(scenario, (json) => huntScenario(json, runs, seed))) as HuntReport;
}

/** The scenario that shows one of the breaks that `hunt` found in `scenario`. `run` replays it. */
export async function witness(scenario: Scenario | string, found: Break): Promise<Scenario> {
  return JSON.parse(await withJson(scenario, (json) => witnessOf(json, JSON.stringify(found.settings)))) as Scenario;
}

/** A run that goes one frame at a time. It works on the thread that calls it. */
export class Simulation {
  readonly #run: ScenarioRun;

  private constructor(run: ScenarioRun) {
    this.#run = run;
  }

  /** Takes a scenario or its JSON text, and stands at frame 0. Rejects with a `ScenarioError` if it is not valid. */
  static async start(scenario: Scenario | string): Promise<Simulation> {
    return new Simulation(await withJson(scenario, (json) => new ScenarioRun(json)));
  }

  /** The last frame that has run. */
  get frame(): number {
    return this.#run.frame();
  }

  /** Whether `run` would stop here. You may step further. */
  get done(): boolean {
    return this.#run.done();
  }

  /** Runs the next frame, and says what happened in it. */
  step(): Frame {
    this.#run.step();
    return this.#run.latest() as Frame;
  }

  /** Runs the frames that are left. */
  finish(): Report {
    this.#run.finish();
    return this.report();
  }

  /** The report of the frames so far. */
  report(): Report {
    return this.#run.report() as Report;
  }

  /** Gives its memory back now, and not when it is collected. It cannot be used afterwards. */
  free(): void {
    this.#run.free();
  }
}

export class ScenarioError extends Error {
  override readonly name = "ScenarioError";
  /** Known when the scenario was given as JSON text. */
  readonly line?: number;
  readonly column?: number;

  constructor(message: string, line?: number, column?: number) {
    super(line === undefined ? message : `line ${line}, column ${column}: ${message}`);
    this.line = line;
    this.column = column;
  }
}

/** Gives a scenario's text to the module, and turns its refusal into a `ScenarioError`. */
async function withJson<T>(scenario: Scenario | string, use: (json: string) => T): Promise<T> {
  await init();
  const isText = typeof scenario === "string";
  const json = isText ? scenario : JSON.stringify(scenario ?? null, keepBadNumbers);
  try {
    return use(json);
  } catch (thrown) {
    if (thrown instanceof Error) throw thrown;
    const { message, hint, line, column } = thrown as { message: string; hint?: string; line?: number; column?: number };
    const text = hint ? `${message}; ${hint}` : message;
    throw isText ? new ScenarioError(text, line, column) : new ScenarioError(text);
  }
}

let loading: Promise<unknown> | undefined;

/**
 * Loads the wasm module, once. Call it first only if the file is not beside this script.
 * @param wasm Its address, a `URL`, its bytes or a `WebAssembly.Module`. Node's own types lack some of these names.
 */
export async function init(wasm?: string | object): Promise<void> {
  try {
    await (loading ??= initWasm({ module_or_path: wasm ?? packagedWasm() }));
  } catch (error) {
    // A failed download may be tried again.
    loading = undefined;
    throw error;
  }
}

function packagedWasm(): URL | Promise<BufferSource> {
  const url = new URL("tickscope_wasm_bg.wasm", import.meta.url);
  // Node cannot fetch a file. An import of its module would upset bundlers that build for a page.
  const files = (globalThis as Partial<typeof globalThis>).process?.getBuiltinModule?.("node:fs/promises");
  return files && url.protocol === "file:" ? files.readFile(url) : url;
}

/** JSON has no NaN or infinity, and the `null` that it writes for them would select a default without a word. */
function keepBadNumbers(_key: string, value: unknown): unknown {
  return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
}
