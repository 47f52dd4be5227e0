// Scenarios that go past a limit, or right up to one, with what each must say. tests/browser/limits.test.ts runs them.

import type { Scenario } from "../../www/index.ts";

export interface Hostile {
  scenario: Scenario | string;
  /** Matches `file:line: message` of a diagnostic, or the refusal of the whole scenario. Without it, no error is due. */
  says?: RegExp;
  /** The first line of the log, which a later refusal must not lose. */
  prints?: string;
}

type Files = Record<string, string>;

const far = 20_000;
const nest = (open: string, core: string, close: string, depth = far) => open.repeat(depth) + core + close.repeat(depth);
const lines = (count: number, line: (index: number) => string) => Array.from({ length: count }, (_, n) => line(n)).join("\n");
const numbered = (count: number, file: (index: number) => [string, string]): Files =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => file(n)));

export const project = (files: Files, says?: RegExp, more: Partial<Scenario> = {}): Hostile => ({
  scenario: { version: 1, frames: 20, files, ...more },
  says,
});
const source = (text: string, says?: RegExp) => project({ "init.sqf": text }, says);
/** Runs unscheduled, so that it reaches its limit in one frame. */
export const running = (text: string, says?: RegExp, files: Files = {}): Hostile => ({
  ...project({ "init.sqf": `systemChat "before";\nisNil { ${text} };`, ...files }, says),
  prints: "before",
});
const zscript = (text: string, says?: RegExp, files: Files = {}) =>
  project({ "main.zs": text, ...files }, says, { engine: "zquest" });
export const ffc = (body: string, says?: RegExp, items = ""): Hostile =>
  zscript(`${items} ffc script A { void run() { int x = 1; int a[1]; ${body} } }`, says);
const config = (text: string, says?: RegExp) => project({ "init.sqf": "", "description.ext": text }, says);

const tooDeep = /^\S+:\d+: .*(nested deeper than the limit of 256|nested more than 256 deep)/;
const tooLong = /^init.sqf:2: .*limit of 9999999/;
const frozen = /^init.sqf:2: This would freeze the game/;
const exploded = /^\S+:\d+: Macros and includes expand past the limit of 32 MB/;
const doubled = (seed: string, times: number) => `private _s = ${seed}; for "_i" from 1 to ${times} do { _s = _s + _s };`;
const deepArray = `private _a = []; for "_i" from 1 to ${far} do { _a = [_a] };`;
const wideArray = 'private _a = [_s]; for "_i" from 1 to 60 do { _a = [_a, _a] };';
const million = "private _a = []; _a resize 1e6;";
const page = "x".repeat(100_000);
const macroChain = (count: number, body: (next: string) => string) =>
  lines(count, (n) => `#define M${n} ${body(`M${n + 1}`)}`);

const sqf: Record<string, Hostile> = {
  brackets: source(nest("(", "1", ")"), tooDeep),
  arrays: source(nest("[", "1", "]"), tooDeep),
  blocks: source(nest("{", "1", "}"), tooDeep),
  prefixes: source(nest("!", "true", ""), tooDeep),
  "the deepest calls allowed": source(nest("call {", "1", "}", 250)),
  "prefixes and operators at every level": source(`{${nest(`a || b && c == d max e + f * g ^ ${"- ".repeat(200)}(`, "1", ")", 250)}}`),
  "a flat sum": source(`x = 1${"+1".repeat(far)}`),
  "a flat chain of else": source(`{ if (a) then {1}${" else {1}".repeat(far)} }`),
  "a chain of macros": source(`${macroChain(2000, (next) => next)}\nM0`, tooDeep),
  "macro calls in arguments": source(`#define F(x) x\n${nest("F(", "1", ")", 2000)}`, tooDeep),
  "the deepest macro calls allowed": source(`#define F(x) x\n${nest("F(", "1", ")", 120)}`),
  "macros that double": source(`${macroChain(40, (next) => `${next} ${next}`)}\n#define M40 "${page}"\nM0`, exploded),
  "macro arguments that double": source(`#define D(x) x x\n${nest("D(", `"${page}"`, ")", 40)}`, exploded),
  "a macro with many parameters": source(`#define F(${"a,".repeat(far)}a) ${"b ".repeat(far)}\nF(${",".repeat(far)})`, exploded),
  "conditions inside conditions": source(nest("#ifndef A\n", "x = 1;\n", "#endif\n")),
  "a chain of includes": project({ "init.sqf": '#include "0.h"', ...numbered(300, (n) => [`${n}.h`, `#include "${n + 1}.h"`]) }, tooDeep),
  "includes that double": project(
    { "init.sqf": '#include "0.h"', "40.h": `"${page}";`, ...numbered(40, (n) => [`${n}.h`, `#include "${n + 1}.h"\n`.repeat(2)]) },
    exploded,
  ),
  "compiled brackets": running(`${doubled('"("', 15)} call compile _s`, tooDeep),
  "text that compiles itself": running('s = "1 + call compile s"; call compile s', /:\d+: Calls are nested deeper than the limit of 10000/),
  recursion: running("f = { 1 + call f }; call f", /^init.sqf:2: Calls are nested deeper than the limit of 10000/),
  "recursion through isNil": running("f = { isNil f; 1 }; call f", /^init.sqf:2: Calls are nested deeper/),
  "recursion through apply": running("f = { [1] apply f }; call f", /^init.sqf:2: Calls are nested deeper/),
  parseSimpleArray: running(`${doubled('"["', 15)} parseSimpleArray _s`, tooDeep),
  fromJSON: running(`${doubled('"["', 15)} fromJSON _s`, tooDeep),
  toJSON: running(`${deepArray} toJSON _a`, tooDeep),
  "a deep key": running(`${deepArray} createHashMap set [_a, 1]`, /^init.sqf:2: .*nested deeper than 256/),
  "a deep value printed, copied and compared": running(`${deepArray} [str _a, _a isEqualTo +_a, flatten _a, [_a, +_a] sort true]`),
  "a deep pattern": running(`"a" regexMatch "${nest("(?:", "a", ")", 150)}"`, /^init.sqf:2: .*too deeply nested/),
  "stacked repeats": running(`"a" regexMatch "a${"{0,1}".repeat(3000)}"`),
  "a pattern that multiplies": running('"a" regexMatch "((a{999}){999}){999}"', /^init.sqf:2: .*limit of 20000 parts/),
  "a large pattern on a long text": running(`${doubled('"a"', 20)} _s regexMatch "(a?){900}b"`, frozen),
  "a string that doubles": running(doubled('"ab"', 40), tooLong),
  "an array resized": running("[] resize 1e9", tooLong),
  "an index far away": running("[] set [1e9, 1]", tooLong),
  "a small value with a long text": running(`${doubled('"a"', 16)} ${wideArray} str _a`, tooLong),
  "arrays without end": project(
    { "init.sqf": `${million} all = []; while {true} do { all pushBack (_a + []) }` },
    /^init.sqf:1: .*memory limit of 256 MB/,
    { frames: 100_000 },
  ),
  "copies without a pause": running(`${million} for "_i" from 0 to 1 step 0 do { _a + [] }`, frozen),
  "a hash map that holds itself": running('private _m = createHashMap; _m set ["me", _m]; compileFinal _m', /^init.sqf:2: .*itself/),
  "a longer loop of hash maps": running(
    'private _m = createHashMap; private _n = _m; for "_i" from 1 to 99 do { _n = createHashMapFromArray [[1, [_n]]] }; _m set [1, _n]; +_n',
    /^init.sqf:2: .*itself/,
  ),
  "a hash map held twice": running("private _m = createHashMap; +createHashMapFromArray [[1, _m], [2, [_m]]]"),
  "scripts without end": running('for "_i" from 0 to 1e6 do { [] spawn {} }; 1', /^init.sqf:2: .*live scripts than the limit of 100000/),
};

const full = /^init.sqf:2: .*memory limit of 256 MB/;
const tooMany = (what: string) => new RegExp(`^init.sqf:2: .*${what} than the limit of 100000`);

/** Loops that only a limit can end. The slow ones begin with `headStart`. `cargo xtask bench refusals` gives them none. */
export function runaways(headStart = ""): Record<string, Hostile> {
  const endless = (body: string, says: RegExp, setup = ""): Hostile => {
    const { scenario, ...expected } = running(`${setup} for "_i" from 1 to 1e8 do { ${body} }`, says);
    return { ...expected, scenario: { ...(scenario as Scenario), frames: 1 } };
  };
  const slow = (body: string, setup = "") => endless(body, frozen, headStart + setup);
  return {
    objects: slow('"Car" createVehicle [0, 0, 0]'),
    units: slow('_g createUnit ["B_Soldier_F", [0, 0, 0], [], 0, "NONE"]', "private _g = createGroup west;"),
    groups: endless("createGroup west", full),
    markers: endless("createMarker [str _i, [0, 0]]", headStart ? frozen : full, headStart),
    "mission handlers": endless('addMissionEventHandler ["EachFrame", {}]', tooMany("handlers of this event")),
    "handlers that replace each other": endless("onEachFrame { 1 }", frozen),
    "an object's handlers": endless('player addEventHandler ["Killed", {}]', tooMany("handlers of this event")),
    "CBA's waits": endless("[{}, [], 9] call CBA_fnc_waitAndExecute", tooMany("CBA handlers and waits")),
    actions: endless('player addAction ["a", {}]', tooMany("actions on one object")),
    "remote messages": endless('[] remoteExec ["f", 2]', tooMany("on their way"), "f = {};"),
    "log lines": slow('systemChat "a"'),
    "long log lines": slow("systemChat _s", doubled('"a"', 8)),
    compiling: slow('compile "1"'),
    "syntax errors": slow('compile "setDamagge player"'),
    "a quadratic pattern": slow('_s regexFind ["a.*b|a"]', doubled('"a"', 12)),
  };
}

/** Takes no real time, but counts for 47 of the 50 million instructions: `trim` pays for its worst case. */
const headStart = `"${"a".repeat(1 << 16)}" trim ["${"b".repeat(46_000)}", 0];`;

const otherFormats: Record<string, Hostile> = {
  "brackets in SQS": running('[] exec "a.sqs"', tooDeep, { "a.sqs": `x = ${nest("(", "1", ")")}` }),
  "conditions in SQS": running('[] exec "a.sqs"', /^a.sqs:1: /, { "a.sqs": nest("? true : ", "x = 1", "") }),
  "classes in an FSM": running('execFSM "a.fsm"', tooDeep, { "a.fsm": nest("class A {", "", "};") }),
  "config classes": config(nest("class A {", "", "};"), tooDeep),
  "config arrays": config(`a[] = ${nest("{", "1", "}")};`),
  "the deepest config allowed": config(nest("class A {", "", "};", 250)),
  "config inheritance": config(`class C0 {};\n${lines(3000, (n) => `class C${n + 1}: C${n} {};`)}\nclass CfgFunctions: C3000 {};`),
  "many functions that inherit": config(
    `class CfgFunctions { class T { class C { ${lines(2000, (n) => `class f${n}: last {};`)} class last: last {}; }; }; };`,
    /^description.ext:1: Script .*fn_f0.sqf not found/,
  ),
  "JSON arrays": { scenario: `{"version":1,"files":{"init.sqf":""},"actions":${nest("[", "", "]")}}`, says: /line 1|:1:/ },
  "JSON objects": { scenario: `{"version":1,"files":{"init.sqf":""},"arma":${nest('{"world":', "1", "}")}}`, says: /line 1|:1:/ },
  "a large file": source(" ".repeat((2 << 20) + 1), /`init.sqf` is over the 2 MB limit/),
  "a large scenario": project(numbered(17, (n) => [`${n}.sqf`, " ".repeat(2_000_000)]), /over the 32 MB limit/),
  "too slow a frame rate": project({ "init.sqf": "" }, /from 1 to 1,000/, { fps: 0.5 }),
  "too fast a frame rate": project({ "init.sqf": "" }, /from 1 to 1,000/, { actions: [{ frame: 2, fps: 1001 }] }),
};

const zquest: Record<string, Hostile> = {
  brackets: ffc(`x = ${nest("(", "1", ")")};`, tooDeep),
  prefixes: ffc(`x = ${nest("- ", "x", "")};`, tooDeep),
  calls: ffc(`x = ${nest("Abs(", "x", ")")};`, tooDeep),
  indexes: ffc(`x = ${nest("a[", "0", "]")};`, tooDeep),
  "indexes in a row": ffc(`x = a${"[0]".repeat(far)};`, tooDeep),
  "members in a row": ffc(`x = this${"->X".repeat(far)};`, tooDeep),
  "array literals": ffc(`int b[] = ${nest("{", "1", "}")};`, tooDeep),
  assignments: ffc(`${nest("x = ", "1", "")};`, tooDeep),
  choices: ffc(`x = ${nest("x ? 1 : ", "1", "")};`, tooDeep),
  "a flat sum": ffc(`x = x${"+x".repeat(far)};`),
  blocks: ffc(nest("{", "", "}"), tooDeep),
  loops: ffc(nest("while (x) ", "x = 0;", ""), tooDeep),
  "a chain of else if": ffc(`if (x) x = 0;${" else if (x) x = 0;".repeat(2000)}`),
  namespaces: zscript(nest("namespace n {", "", "}"), tooDeep),
  "array types": ffc(`int${"[]".repeat(far)} b;`),
  "the deepest calls allowed": ffc(`x = ${nest("Abs(", "x", ")", 240)};`),
  "the deepest loops allowed": ffc(nest("for (; x; ) ", "x = 0;", "", 240)),
  "constants that lean on later ones": ffc("x = C0;", tooDeep, `${lines(2000, (n) => `const int C${n} = C${n + 1};`)} const int C2000 = 1;`),
  "a chain of typedefs": ffc("T2000 t;", tooDeep, `typedef int T0; ${lines(2000, (n) => `typedef T${n} T${n + 1};`)}`),
  "a chain of imports": zscript('import "0.zh"', tooDeep, numbered(300, (n) => [`${n}.zh`, `import "${n + 1}.zh"`])),
  draws: ffc("for (; x < 10100; ++x) Screen->PutPixel(1, 1, 1, 1, 0, 0, 0, 128);", /^main.zs:1: .*10000 draws at most/),
  sprites: ffc("for (; x < 300; ++x) Screen->CreateLWeapon(1);", /^main.zs:1: .*255 of a kind at most/),
  recursion: ffc("f();", /^main.zs:1: Calls are nested more than 10000 deep/, "void f() { f(); }"),
};

const named = (prefix: string, cases: Record<string, Hostile>) =>
  Object.entries(cases).map(([name, hostile]): [string, Hostile] => [prefix + name, hostile]);

export const hostile = new Map([
  ...named("SQF: ", sqf),
  ...named("Without end: ", runaways(headStart)),
  ...named("", otherFormats),
  ...named("ZScript: ", zquest),
]);
