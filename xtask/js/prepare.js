// npm's `prepare` step: builds pkg/ for `npm pack` and for an install from a git URL.

import { spawnSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";

const root = realpathSync(join(import.meta.dirname, "../.."));
const { npm_command: command, npm_config_local_prefix: project, TICKSCOPE_PREPARE: setting } = process.env;
const choice = setting || "release";

/** @param {string} reason */
function fail(reason) {
  process.stderr.write(`tickscope: ${reason}\n`);
  process.exit(1);
}

if (!["release", "dev", "skip"].includes(choice)) fail(`TICKSCOPE_PREPARE is "${choice}": use release, dev or skip.`);

// npm also runs this step whenever it installs this folder's own dependencies, which needs no build.
const isOwnInstall = project && realpathSync(project) === root && /install|^ci$/.test(command ?? "");
if (isOwnInstall || choice === "skip") process.exit(0);

// Standard output belongs to npm, which may be printing JSON.
const task = ["xtask", "build", ...(choice === "dev" ? ["--dev"] : [])];
const { error, status } = spawnSync("cargo", task, { cwd: root, stdio: ["ignore", 2, 2] });
if (error) {
  fail(
    `building this package from its source needs Rust, and cargo could not be started (${error.message}).\n` +
      "Install Rust from https://rustup.rs, or install a tarball that `npm pack` made on a machine that has it.",
  );
}
process.exit(status ?? 1);
