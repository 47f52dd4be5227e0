// Somebody else's project, outside the checkout, and what to hold its results against.

import assert from "node:assert/strict";
import { spawnSync, type SpawnSyncReturns } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { after } from "node:test";
import type { Report, Scenario } from "../../www/index.ts";
import { repository } from "../../xtask/js/static-server.ts";

type Environment = Record<string, string>;

export const buildFolder = process.env.CARGO_TARGET_DIR ?? join(repository, "target");
export const examples = join(repository, "www/examples");

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "tickscope-")));
after(() => rmSync(scratch, { recursive: true }));

export function newFolder(name: string): string {
  mkdirSync(join(scratch, name));
  return join(scratch, name);
}

export function attempt(cwd: string, [program = "", ...words]: string[], env: Environment = {}): SpawnSyncReturns<string> {
  // On Windows, npm is a batch file.
  const shell = program === "npm" && process.platform === "win32";
  return spawnSync(program, words, { cwd, shell, env: { ...process.env, ...env }, encoding: "utf8", maxBuffer: 1 << 28 });
}

/** What a command prints. It has to succeed. */
export function output(cwd: string, command: string[], env: Environment = {}): string {
  const { status, stdout, stderr, error } = attempt(cwd, command, env);
  assert.equal(status, 0, `${command.join(" ")} failed: ${error?.message ?? stdout + stderr}`);
  return stdout;
}

/** A new project that has installed the package from `source`. */
export function projectWith(source: string, env: Environment = {}): string {
  const project = newFolder("project");
  writeFileSync(join(project, "package.json"), '{ "private": true, "type": "module" }');
  output(project, ["npm", "install", "--no-audit", "--no-fund", source], env);
  return project;
}

/** Every example, by its folder's name. */
export function exampleScenarios(): Record<string, Scenario> {
  return Object.fromEntries(readdirSync(examples).map((name) => [name, readScenario(join(examples, name))]));
}

function readScenario(folder: string): Scenario {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.endsWith(".json"))
    .map((entry) => join(entry.parentPath, entry.name));
  const files = paths.map((path) => [relative(folder, path).replaceAll("\\", "/"), readFileSync(path, "utf8")] as const);
  const settings = JSON.parse(readFileSync(join(folder, "scenario.json"), "utf8")) as Omit<Scenario, "files">;
  return { ...settings, files: Object.fromEntries(files) };
}

/** The reports that a project's own copy of the package gives, in a Node of its own. */
export function reportsIn(project: string, scenarios: Record<string, Scenario>): Record<string, Report> {
  const program = `
    import { run } from "tickscope";
    const reports = {};
    for (const [name, scenario] of Object.entries(${JSON.stringify(scenarios)})) reports[name] = await run(scenario);
    console.log(JSON.stringify(reports));`;
  writeFileSync(join(project, "reports.js"), program);
  return JSON.parse(output(project, [process.execPath, "reports.js"])) as Record<string, Report>;
}

let built: string | undefined;

/** The checkout's own command line. */
export function nativeBinary(): string {
  output(repository, ["cargo", "build", "--quiet", "--bin", "tickscope"]);
  return join(buildFolder, "debug/tickscope");
}

export function nativeReport(path: string, binary = (built ??= nativeBinary())): Report {
  const { status, stdout, stderr, error } = attempt(scratch, [binary, "run", path, "--json"]);
  assert.ok(status === 0 || status === 1, error ?? stderr);
  return JSON.parse(stdout) as Report;
}
