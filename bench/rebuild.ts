// The wait between editing one SQF command and the result of the unit tests. It works on a copy of the sources.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { repository } from "../xtask/js/static-server.ts";
import type { Benchmark } from "./measure.ts";
import { median } from "./timing.ts";

const EDITS = 3;
const COMMANDS = "crates/sqf/src/commands/numbers.rs";
const ADDITION = /a\.number\(\)\? \+ b\.number\(\)\?/;

export const rebuild: Benchmark = () => {
  const copy = join(repository, "target/bench-rebuild/sources");
  rmSync(copy, { recursive: true, force: true });
  for (const path of ["Cargo.toml", "Cargo.lock", "build.rs", "bench", "crates", "docs", "fuzz", "src", "tests", "www", "xtask"]) {
    cpSync(join(repository, path), join(copy, path), { recursive: true });
  }
  const source = readFileSync(join(copy, COMMANDS), "utf8");
  if (!ADDITION.test(source)) throw new Error(`${COMMANDS} no longer has the command that this benchmark edits`);

  const timeTests = (...selection: string[]) => {
    const start = performance.now();
    execFileSync("cargo", ["test", "--quiet", "--lib", "--target-dir", "../target", ...selection], { cwd: copy });
    return (performance.now() - start) / 1000;
  };
  let edits = 0;
  const afterEdit = (...selection: string[]) => {
    timeTests(...selection);
    const times = Array.from({ length: EDITS }, () => {
      // Each edit compiles to new code, and keeps the command's result.
      writeFileSync(join(copy, COMMANDS), source.replace(ADDITION, `$&${" * 1.0".repeat(++edits)}`));
      return timeTests(...selection);
    });
    return { unit: "s", better: "lower", native: median(times) } as const;
  };
  return Promise.resolve([
    { measure: "Rebuild and every unit test, after an edit to a command", must: 30, aim: 10, ...afterEdit("--workspace") },
    { measure: "The tests of its own crate alone", ...afterEdit("--package", "tickscope-sqf") },
  ]);
};
