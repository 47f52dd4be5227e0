// The npm package. The types in www/api are generated from the Rust ones.

import initWasm, { ScenarioRun } from "../pkg/tickscope_wasm.js";
import type { Frame, Report } from "./api/report.js";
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

/** A run that goes one frame at a time. It works on the thread that calls it. */
export class Simulation {
  readonly #run: ScenarioRun;

  private constructor(run: ScenarioRun) {
    this.#run = run;
  }

  /** Takes a scenario or its JSON text, and stands at frame 0. Rejects with a `ScenarioError` if it is not valid. */
  static async start(scenario: Scenario | string): Promise<Simulation> {
    await init();
    const isText = typeof scenario === "string";
    const json = isText ? scenario : JSON.stringify(scenario ?? null, keepBadNumbers);
    try {
      return new Simulation(new ScenarioRun(json));
    } catch (thrown) {
      if (thrown instanceof Error) throw thrown;
      const { message, hint, line, column } = thrown as { message: string; hint?: string; line?: number; column?: number };
      const text = hint ? `${message}; ${hint}` : message;
      throw isText ? new ScenarioError(text, line, column) : new ScenarioError(text);
    }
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
