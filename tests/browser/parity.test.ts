// Generated programs give the same report in wasm as natively. They lean on what could differ between the two:
// maths, number printing, random draws, sorting, hashing and the width of an index.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type * as Package from "../../www/index.ts";
import { nativeReport, newFolder } from "../install/consumer.ts";
import { seeded } from "./seeded.ts";

const { run } = (await import(new URL("../../pkg/index.js", import.meta.url).href)) as typeof Package;

/** The shapes that each capital letter after a `§` can take, divided by ` | `. `L` stands in for `N` deep down. */
type Grammar = Record<string, string>;

const sqf: Grammar = {
  L: "0 | -0 | 1 | 2 | 3 | -7 | 0.1 | 0.37 | 89.999 | 360 | 123456.7 | 16777217 | 2147483648 | 4294967297 | 1e19 | 1e-30 | pi | _n | random 100",
  N: `§L | §N + §N | §N - §N | §N * §N | §N / 0.3 | §N % 7.1 | §N ^ §N | §N atan2 §N | §N min §N | §N max §N | sin §N | cos §N | tan §N | asin §N
    | acos §N | atan §N | exp §N | ln §N | log §N | sqrt §N | round §N | floor §N | deg §N | random §N | random [0, §N, 9] | §N random 10
    | §N random [§N, §N] | selectRandom §A | selectMax §A | parseNumber str §N | §V distance §V | §V getDir §V | §V vectorCos §V
    | linearConversion [0, 9, §N, §N, §N, true] | diag_tickTime`,
  V: "[§N, §N, §N] | vectorNormalized [§N, §N, 1] | [1, 2, 0] getPos [§N, §N]",
  A: `[§N, §N, §N, §N] | §A call BIS_fnc_arrayShuffle | §A + §A | §A - [§L] | §A apply { _x * §N } | §A arrayIntersect §A
    | call { private _a = §A + §A + §A + §A + §A + §A; _a sort true; _a } | [§A, [], { floor _x }] call BIS_fnc_sortBy`,
  S: `§N | §A | §V | §N toFixed 9 | format ["%1 %2", §N, §A] | §A joinString "é" | toJSON §A | hashValue §A | hashValue str §N | §A select [1, §L]
    | "Grüße 😀" select [§L, §L] | §A param [§L] | §A createHashMapFromArray §A | keys ((§A apply { str _x }) createHashMapFromArray §A)
    | call { private _a = §A apply { [str _x, _x] }; _a sort false; _a } | §A selectRandomWeighted [1, 2, 0.5, 3]`,
};

const zscript: Grammar = {
  L: "0 | 1 | 2 | 3 | -7 | 0.0001 | 0.37 | 31 | 33 | 89.999 | 360 | 12345.6789 | 214747 | -214748 | n | Rand(100)",
  N: `§L | §N + §N | §N - §N | §N * §N | §N / 0.3 | §N % 7.1 | §N << §L | §N >> §L | §N ^ §N | Sin(§N) | Cos(§N) | Tan(§N) | ArcSin(Sin(§N))
    | ArcCos(Cos(§N)) | ArcTan(§N, §N) | Sqrt(Abs(§N)) | Pow(§N, §N) | InvPow(Abs(§N), 3) | Ln(Abs(§N) + 1) | Log10(Abs(§N) + 1) | Round(§N)
    | WrapRadians(§N) | DegToRad(§N) | Distance(§N, §N, §N, §N) | Rand(§N) | Choose(§N, §N, §N) | Max(§N, §N) | VectorX(§N, §N)`,
  S: `"%f %d\\n", §N, §N | "%l %x\\n", §N, §N | "%08i %b\\n", §N, §N | "%d\\n", §N`,
};

function expand(grammar: Grammar, draw: (bound: number) => number, symbol: string, depth = 3): string {
  const shapes = (grammar[symbol === "N" && depth <= 0 ? "L" : symbol] ?? "").split(/\s+\| /);
  const shape = shapes[depth <= 0 && symbol === "A" ? 0 : draw(shapes.length)] ?? "";
  return shape.replace(/§([A-Z])/g, (_, inner: string) => `(${expand(grammar, draw, inner, depth - 1)})`);
}

const scripts = 150;
const programs: Record<string, (draw: (bound: number) => number, n: number) => string> = {
  "init.sqf": (draw, n) => `${n} spawn { private _n = _this; sleep random 0.1; systemChat str [${expand(sqf, draw, "S")}] };`,
  "main.zs": (draw, n) =>
    `void f${n}() { int n = ${n}; printf(${expand(zscript, draw, "S")}); }` +
    (n % 10 < 9 ? "" : `ffc script S${n} { void run() { ${Array.from({ length: 10 }, (_, back) => `f${n - back}();`).join(" Waitframe(); ")} } }`),
};

for (const [path, line] of Object.entries(programs)) {
  void test(`a generated ${path} gives the same report in wasm as natively`, async () => {
    const file = join(newFolder(path), "scenario.json");
    for (let seed = 1; seed <= 4; seed++) {
      const draw = seeded(seed);
      const text = Array.from({ length: scripts }, (_, n) => line(draw, n)).join("\n");
      const scenario: Package.Scenario = { version: 1, fps: 20 + draw(9000) / 100, seed: seed * 2 ** 33 + 1, files: { [path]: text } };
      writeFileSync(file, JSON.stringify(scenario));
      const report = await run(scenario);
      assert.ok(report.log.length > 0.8 * scripts, `most scripts must get to print: ${JSON.stringify(report.diagnostics)}`);
      assert.deepEqual(report, nativeReport(file));
    }
  });
}

void test("a generated mission on several machines gives the same report in wasm as natively", async () => {
  const file = join(newFolder("machines"), "scenario.json");
  for (let seed = 1; seed <= 4; seed++) {
    const draw = seeded(seed);
    const send = (n: number) =>
      `${n} spawn { private _n = _this; sleep random 0.3; shared = [${expand(sqf, draw, "S")}]; publicVariable "shared"; shared remoteExec ["show", 0, _n == 0] };`;
    const text = ["show = { systemChat str [_this, shared] }; shared = 0;", ...Array.from({ length: 20 }, (_, n) => send(n))].join("\n");
    const scenario: Package.Scenario = {
      version: 1,
      fps: 20 + draw(9000) / 100,
      seed: seed * 2 ** 33 + 1,
      files: { "init.sqf": text },
      actions: [{ frame: 2 + draw(10), join: [1010, 1000] }],
      arma: {
        mode: seed % 2 ? "dedicated" : "hosted",
        network: { latencyMs: draw(9000) / 100, jitterMs: draw(9000) / 100 },
        machines: { "client 2": { fps: 10 + draw(9000) / 100, cpuScale: 3 }, "headless 1": { latencyMs: 1 } },
      },
    };
    writeFileSync(file, JSON.stringify(scenario));
    const report = await run(scenario);
    assert.equal(new Set(report.log.map(({ machine }) => machine)).size, 4, `every machine must print: ${JSON.stringify(report.diagnostics)}`);
    assert.deepEqual(report, nativeReport(file));
  }
});
