// The npm package. Its types are all in this file, since the package ships one declaration file for it.

import initWasm, { ScenarioRun } from "../pkg/tickscope_wasm.js";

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

export interface Scenario {
  version: 1;
  /** Text by path. */
  files: Record<string, string>;
  engine?: "arma" | "zquest";
  /** The one script to start with, in place of `init.sqf` and its like. */
  entry?: string;
  fps?: number;
  /** An upper bound: a run ends once nothing more can happen. */
  frames?: number;
  seed?: number;
  arma?: ArmaSettings;
  zquest?: ZquestSettings;
  actions?: Action[];
}

export interface ZquestSettings {
  rules?: "documented" | "source";
  questRules?: ("qr_OLD_ITEMDATA_SCRIPT_TIMING" | "qr_MSGFREEZE" | "qr_SCRIPTDRAWSINWARPS")[];
  start?: "new" | "saved" | "continue";
  slots?: SlotSetting[];
}

/** Overrides the default instance of one script. */
export interface SlotSetting {
  script: string;
  slot?: string;
  count?: number;
  position?: [number, number];
  initD?: number[];
  exempt?: boolean;
}

export interface ArmaSettings {
  budget?: "shared" | "perScript";
  sqs?: "limited" | "uninterrupted";
  newScripts?: "back" | "front";
  ties?: "created" | "shuffled";
  headroomMs?: number;
  cpuScale?: number;
  /** How many scripts stand for the rest of a busy server, up to 1,000. */
  backgroundLoad?: number;
  /** Microseconds by command name. */
  costs?: Record<string, number>;
  /** What a stand-in returns, as an SQF literal, by the name of a command, function or global. */
  standIns?: Record<string, string>;
  hordeTick?: "perFrame" | "scheduled";
  world?: WorldSettings;
}

/** Metres east and north. */
export type Position = [number, number];

export interface WorldSettings {
  terrain?: "island" | "flat" | "water";
  /** The first is `player`. */
  players?: Position[];
  /** Kills a second by each player, among nearby units. */
  killRate?: number;
  headlessClients?: number;
  /** A file that is started with `execVM` for each new unit. */
  unitScript?: string;
}

/** Times are in seconds, distances in metres and the slope in degrees. */
export interface HordeOptions {
  /** Classes with weights, such as `"A=3, B=1"`. */
  pool?: string;
  /** 0 is endless. */
  waves?: number;
  waveSize?: number;
  launchInterval?: number;
  waveDelay?: number;
  maxAlive?: number;
  radius?: number;
  playerExclusion?: number;
  maxSlope?: number;
  attempts?: number;
  flightTime?: number;
  effectTime?: number;
}

/** Which horde an action is for. `placed` and `scripted` still find it after a script gains or loses a `create`. */
export type HordeRef =
  | { controller: number }
  | { placed: number }
  | { scripted: { number: number; of: number; position: Position; options?: HordeOptions } };

export type Action = { frame: number } & (
  | { console: string; machine?: "server" | "client" }
  | { useAction: string }
  | { fps: number }
  | { horde: "create"; position: Position; options?: HordeOptions }
  | ({ horde: "edit"; options: HordeOptions } & HordeRef)
  | ({ horde: "pause" | "resume" | "stop" | "remove" } & HordeRef)
  | { join: Position }
  | { movePlayer: number; position: Position }
  | { kill: number }
  | { takeOver: number }
  | (({ kill: number } | { takeOver: number }) & HordeRef)
  | { hold: string[] }
  | { freeze: "screen" | "message" | "ffc" | "none" }
  | { warp: true }
  | { suspend: string }
  | { resume: string }
);

/** Times are in seconds: `time` on the game's clock, and `realTime` since the run began. */
export interface Report {
  version: 1;
  /** The last frame that ran. */
  frames: number;
  realTime: number;
  /** Absent while the run goes on. */
  ended?: "idle" | "frames" | "traceFull";
  /** How many were created. */
  scripts: number;
  log: LogEntry[];
  diagnostics: Diagnostic[];
  findings: Finding[];
}

export interface LogEntry {
  frame: number;
  time: number;
  realTime: number;
  script: string;
  text: string;
}

export interface Diagnostic {
  severity: "error" | "warning" | "note";
  file?: string;
  line?: number;
  column?: number;
  message: string;
  hint?: string;
  /** How often it arose at this place. */
  count: number;
  /** When it first arose. */
  frame: number;
}

export interface Finding {
  kind: "oversleep" | "starvation" | "backlog" | "race" | "frame-spike" | "loop-cap" | "stale-read";
  file: string;
  line: number;
  column: number;
  /** The frame to look at. */
  frame: number;
  message: string;
  remedy: string;
}

export interface Frame {
  frame: number;
  time: number;
  realTime: number;
  length: number;
  /** Scripts in the queue when the cycle began. */
  queued: number;
  /** Those of them that got a turn. */
  served: number;
  /** In order. A turn that only tests a sleeper's deadline is not listed. */
  turns: Turn[];
  log: LogEntry[];
  /** Those that first arose in this frame. */
  diagnostics: Diagnostic[];
}

export interface Turn {
  /** Counts scripts from 0, in order of creation. */
  id: number;
  script: string;
  realTime: number;
  length: number;
  end: "finished" | "cutOff" | "asleep" | "waiting" | "terminated" | "failed";
}
