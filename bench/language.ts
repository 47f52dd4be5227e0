// Times plain SQF scripts, beside SQF-VM where `SQFVM` names its command line.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Context, Row } from "./measure.ts";
import { median, REPEATS, timeBoth } from "./timing.ts";

const PEER_REPEATS = 3;

/** A row for each `.sqf` file of the folder, under the geometric means of their speeds against the peer. */
export async function timeScripts(context: Context, folder: string): Promise<Row[]> {
  const names = readdirSync(folder).filter((name) => name.toLowerCase().endsWith(".sqf")).sort();
  if (names.length === 0) throw new Error(`${folder} has no .sqf file`);
  const peer = process.env.SQFVM;
  const startUp = peer ? timeStartUp(peer) : 0;
  const details: Row[] = [];
  const speeds = { native: 1, wasm: 1 };
  for (const name of names) {
    const path = join(folder, name);
    const scenario = { version: 1, frames: 1_000_000, files: { "init.sqf": readFileSync(path, "utf8") } } as const;
    const { native, wasm } = await timeBoth(context, { name, scenario, repeats: REPEATS });
    const ours = native.marks.map(({ text }) => text).join("\n");
    if (ours === "") throw new Error(`${name} must print its result with systemChat`);
    const row: Row = { measure: name, unit: "ms", better: "lower", native: native.seconds * 1000, wasm: wasm.seconds * 1000 };
    details.push(row);
    if (!peer) continue;
    const theirs = timePeer(peer, path);
    if (theirs.printed !== ours) throw new Error(`${name} prints "${ours}" here, and "${theirs.printed}" in SQF-VM`);
    const seconds = theirs.seconds - startUp;
    if (seconds < startUp) throw new Error(`${name} is too short to tell from SQF-VM's start-up`);
    row.note = `SQF-VM takes ${(seconds * 1000).toFixed(0)} ms, without the ${(startUp * 1000).toFixed(0)} ms of its start-up`;
    speeds.native *= (seconds / native.seconds) ** (1 / names.length);
    speeds.wasm *= (seconds / wasm.seconds) ** (1 / names.length);
  }
  const mean = { unit: "×", better: "higher" } as const;
  const figures = peer ? [{ native: speeds.native }, { wasm: speeds.wasm }] : [{ note: "set SQFVM to the path of SQF-VM's command line" }];
  return [
    { ...mean, measure: "Against SQF-VM, geometric mean, native", must: 32, aim: 45, ...figures[0] },
    { ...mean, measure: "The same in wasm", must: 20, aim: 30, ...figures[1] },
    ...details,
  ];
}

function timePeer(program: string, path: string): { seconds: number; printed: string } {
  let output = "";
  const times = Array.from({ length: PEER_REPEATS }, () => {
    const start = performance.now();
    output = execFileSync(program, ["-a", "--no-execute-print", "--input-sqf", path], { encoding: "utf8" });
    return (performance.now() - start) / 1000;
  });
  const lines = [...output.matchAll(/\[SYSTEM-CHAT\] (.*)/g)].map(([, text]) => text);
  return { seconds: median(times), printed: lines.join("\n") };
}

function timeStartUp(program: string): number {
  const folder = mkdtempSync(join(tmpdir(), "tickscope-bench-"));
  try {
    const path = join(folder, "nothing.sqf");
    writeFileSync(path, "nil;");
    return timePeer(program, path).seconds;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
