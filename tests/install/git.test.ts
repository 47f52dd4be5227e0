// Installing from a git URL.

import assert from "node:assert/strict";
import { copyFileSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { repository } from "../../xtask/js/static-server.ts";
import * as consumer from "./consumer.ts";

const { buildFolder, examples, nativeReport, newFolder, output } = consumer;
const source = newFolder("source.git");
const url = pathToFileURL(source).href;
/** The installs share it, and it is kept, so that from the second run on they compile Tickscope alone. */
const CARGO_TARGET_DIR = join(buildFolder, "install");
const oneOfEachView = ["100-late-sleep", "400-trailing-marker", "500-three-waves"];

// A commit of the files as they are now, since the checkout's last commit may be behind them.
before(() => {
  output(source, ["git", "init", "--quiet", "--bare"]);
  const settings = ["user.name=test", "user.email=test@example.invalid", "commit.gpgsign=false"];
  const git = ["git", ...settings.flatMap((setting) => ["-c", setting]), "--git-dir", source, "--work-tree", "."];
  output(repository, [...git, "add", "--all"]);
  output(repository, [...git, "commit", "--quiet", "--no-verify", "--message", "Snapshot"]);
  // Each snapshot is a new source to cargo, so the last one's crates would pile up.
  output(repository, ["cargo", "clean", "--quiet", "--workspace"], { CARGO_TARGET_DIR });
});

test("npm builds the package from a git URL", () => {
  // This is about what an install needs. The browser stage tests the optimised build, which takes minutes.
  const quick = { TICKSCOPE_PREPARE: "dev", CARGO_PROFILE_WASM_DEV_OPT_LEVEL: "0", CARGO_INCREMENTAL: "0" };
  const project = consumer.projectWith(`git+${url}`, { CARGO_TARGET_DIR, npm_config_prefer_offline: "true", ...quick });
  const scenarios = Object.entries(consumer.exampleScenarios()).filter(([name]) => oneOfEachView.includes(name));
  const reports = consumer.reportsIn(project, Object.fromEntries(scenarios));
  for (const name of oneOfEachView) assert.deepEqual(reports[name], nativeReport(join(examples, name)), name);
  assert.ok(existsSync(join(project, "node_modules/tickscope/pkg/index.d.ts")));
});

test("cargo installs the command line, and nothing else, from a git URL", () => {
  const root = newFolder("cargo");
  output(root, ["cargo", "install", "--locked", "--git", url, "--debug", "--root", root], { CARGO_TARGET_DIR });
  assert.match(readdirSync(join(root, "bin")).join(), /^tickscope(\.exe)?$/);
  for (const path of oneOfEachView.map((name) => join(examples, name))) {
    assert.deepEqual(nativeReport(path, join(root, "bin/tickscope")), nativeReport(path), path);
  }
});

test("a Rust program can use the documented paths", () => {
  const project = newFolder("program");
  mkdirSync(join(project, "src"));
  copyFileSync(join(import.meta.dirname, "documented_paths.rs"), join(project, "src/main.rs"));
  // With the same versions and profile as the command line, it needs no crate compiled again.
  copyFileSync(join(repository, "Cargo.lock"), join(project, "Cargo.lock"));
  writeFileSync(
    join(project, "Cargo.toml"),
    `package = { name = "program", edition = "2024" }
    dependencies.tickscope.git = ${JSON.stringify(url)}
    profile.dev.debug = false`,
  );
  const printed = output(project, ["cargo", "run", "--quiet"], { CARGO_TARGET_DIR });
  assert.deepEqual(printed.trim().split(/\r?\n/), ["writes: 1", "log lines: 1", "has evidence: true"]);
});
