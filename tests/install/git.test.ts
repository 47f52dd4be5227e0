// Installing from a git URL.

import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { repository } from "../../xtask/js/static-server.ts";
import * as consumer from "./consumer.ts";

const { buildFolder, examples, nativeReport, newFolder, output } = consumer;
const source = newFolder("source.git");
const url = pathToFileURL(source).href;
const oneOfEachView = ["100-late-sleep", "400-trailing-marker", "500-three-waves"];

// A commit of the files as they are now, since the checkout's last commit may be behind them.
before(() => {
  output(source, ["git", "init", "--quiet", "--bare"]);
  const settings = ["user.name=test", "user.email=test@example.invalid", "commit.gpgsign=false"];
  const git = ["git", ...settings.flatMap((setting) => ["-c", setting]), "--git-dir", source, "--work-tree", "."];
  output(repository, [...git, "add", "--all"]);
  output(repository, [...git, "commit", "--quiet", "--no-verify", "--message", "Snapshot"]);
});

test("npm builds the package from a git URL", () => {
  // With the checkout's build folder, only Tickscope itself is compiled again.
  const project = consumer.projectWith(`git+${url}`, { CARGO_TARGET_DIR: buildFolder });
  const scenarios = Object.entries(consumer.exampleScenarios()).filter(([name]) => oneOfEachView.includes(name));
  const reports = consumer.reportsIn(project, Object.fromEntries(scenarios));
  for (const name of oneOfEachView) assert.deepEqual(reports[name], nativeReport(join(examples, name)), name);
  assert.ok(existsSync(join(project, "node_modules/tickscope/pkg/index.d.ts")));
});

test("cargo installs the command line, and nothing else, from a git URL", () => {
  const root = newFolder("cargo");
  // In the checkout's build folder, cargo would take the binary that is there and compile nothing.
  const places = ["--root", root, "--target-dir", join(root, "target")];
  output(root, ["cargo", "install", "--locked", "--git", url, "--debug", ...places]);
  assert.match(readdirSync(join(root, "bin")).join(), /^tickscope(\.exe)?$/);
  for (const path of oneOfEachView.map((name) => join(examples, name))) {
    assert.deepEqual(nativeReport(path, join(root, "bin/tickscope")), nativeReport(path), path);
  }
});
