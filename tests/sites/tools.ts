// The documentation tools that the tests build sites with. Each is installed into target/tools on first use.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { repository } from "../../xtask/js/static-server.ts";

type Command = [program: string, ...words: string[]];

const mdbookVersion = "0.5.2";
const sphinxVersion = "8.2.3";
const folderOf = (name: string) => join(repository, "target/tools", name);
const fromCondaForge = (folder: string, spec: string): Command =>
  ["micromamba", "create", "--yes", "--quiet", "--prefix", folder, "--override-channels", "--channel", "conda-forge", spec];

export function mdbook(): string {
  const folder = folderOf("mdbook");
  return obtain(folder, "mdbook", [
    [fromCondaForge(folder, `mdbook=${mdbookVersion}`)],
    [["cargo", "install", "mdbook", "--version", mdbookVersion, "--debug", "--root", folder]],
  ]);
}

export function sphinx(): string {
  const folder = folderOf("sphinx");
  return obtain(folder, "sphinx-build", [
    [
      ["python3", "-m", "venv", folder],
      [join(folder, "bin/pip"), "install", "--quiet", `sphinx==${sphinxVersion}`],
    ],
    [fromCondaForge(folder, `sphinx=${sphinxVersion}`)],
  ]);
}

/** Gives what went wrong, if anything did. */
export function attempt([program, ...words]: Command): string | undefined {
  const { status, stderr, error } = spawnSync(program, words, { encoding: "utf8" });
  return status === 0 ? undefined : `${program} ${words.join(" ")}: ${error?.message ?? stderr}`;
}

/** Tries each way of installing it in turn. */
function obtain(folder: string, name: string, ways: Command[][]): string {
  const program = join(folder, "bin", name);
  const faults: string[] = [];
  for (const steps of ways) {
    if (!attempt([program, "--version"])) return program;
    rmSync(folder, { recursive: true, force: true });
    const fault = steps.reduce<string | undefined>((earlier, step) => earlier ?? attempt(step), undefined);
    if (fault) faults.push(fault);
  }
  assert.ok(!attempt([program, "--version"]), `${name} could not be installed:\n${faults.join("\n")}`);
  return program;
}
