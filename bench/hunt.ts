// Times hunts on the command line and in the page, and what a second core gains.

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { races } from "../tests/browser/races.ts";
import type { HuntReport, Scenario } from "../www/index.ts";
import type { Benchmark, Context, Row } from "./measure.ts";
import { open, visit } from "./page/visit.ts";
import { buildNative, median } from "./timing.ts";

const REPEATS = 3;

/** Scripts that never wait, and that take turns at 40 counters under `isNil`. No schedule breaks it, so a hunt goes to its end. */
const busy: Scenario = {
  version: 1,
  frames: 300,
  files: {
    "init.sqf": [
      ...Array.from({ length: 40 }, (_, n) => `n${n} = 0; for "_i" from 1 to 2 do { [] spawn { isNil { n${n} = n${n} + 1 } } };`),
      "private _n = 0; while {true} do { _n = _n + 1 };",
    ].join("\n"),
  },
};

export const hunt: Benchmark = async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "tickscope-hunt-"));
  try {
    const [program, file] = [buildNative(context.dev, "bin", "tickscope"), join(folder, "scenario.json")];
    const natively = (...words: string[]) => timeCommand(program, [...words, file, "--json"]);
    const hunts: { name: string; native: number; wasm: number }[] = [];
    for (const [kind, twins] of Object.entries(races)) {
      for (const [index, scenario] of twins.entries()) {
        writeFileSync(file, JSON.stringify(scenario));
        const [native, json] = natively("hunt");
        const { breaks, answer } = JSON.parse(json) as HuntReport;
        const name = index === 0 ? kind : `${kind}, mended`;
        if (breaks.length > 0 !== (index === 0)) throw new Error(`${name}: ${answer}`);
        hunts.push({ name, native, wasm: await timeInPage(context, file, answer) });
      }
    }
    const slowest = (build: "native" | "wasm", measure: string, must: number): Row => {
      const worst = hunts.reduce((one, other) => (other[build] > one[build] ? other : one));
      return { measure, unit: "ms", better: "lower", must, [build]: worst[build], note: `${worst.name}, of ${hunts.length} hunts` };
    };
    writeFileSync(file, JSON.stringify(busy));
    const gain = (measure: string, ...words: string[]): Row => {
      const [[one, first], [two, second]] = [natively(...words, "--threads", "1"), natively(...words, "--threads", "2")];
      if (first !== second) throw new Error(`${measure}: the answers differ`);
      return { measure, unit: "×", better: "higher", must: 1.6, aim: 1.9, native: one / two, note: `${one.toFixed(0)} ms against ${two.toFixed(0)} ms` };
    };
    return [
      slowest("native", "The slowest hunt, on the command line", 2000),
      slowest("wasm", "The slowest hunt, in the page", 5000),
      gain("A long hunt, two cores against one", "hunt", "--runs", "40"),
      gain("A long sweep, two cores against one", "sweep", "--seed", "1..60"),
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
};

/** The median in milliseconds, with the start of the process, and what it printed. */
function timeCommand(program: string, words: string[]): [number, string] {
  let printed = "";
  const times = Array.from({ length: REPEATS }, () => {
    const start = performance.now();
    const { status, stdout, stderr } = spawnSync(program, words, { encoding: "utf8", maxBuffer: Infinity });
    if (status !== 0 && status !== 1) throw new Error(`tickscope ${words.join(" ")} failed: ${stderr}`);
    printed = stdout;
    return performance.now() - start;
  });
  return [median(times), printed];
}

/** From the press of the button until the page has the command line's answer, with the start of its workers. */
function timeInPage(context: Context, file: string, answer: string): Promise<number> {
  return visit(context, {}, async (page) => {
    const button = (name: string) => page.getByRole("button", { name, exact: true });
    await open(page, file);
    for (const name of ["Sweep", "Hunt"]) await button(name).click();
    const start = performance.now();
    await button("Run hunt").click();
    const verdict = page.locator(".sweep-answer .verdict");
    await verdict.waitFor();
    const [time, shown] = [performance.now() - start, await verdict.innerText()];
    if (shown !== answer) throw new Error(`The page says "${shown}", and the command line "${answer}"`);
    return time;
  });
}
