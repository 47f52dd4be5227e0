// Installs Chromium if there is none: with apt for root, otherwise as Playwright's download.

import { spawnSync } from "node:child_process";
import { findChromium } from "./chromium.ts";

function run(program: string, ...words: string[]): void {
  console.error(`==> Installing Chromium: ${program} ${words.join(" ")}`);
  spawnSync(program, words, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
}

if (!findChromium() && process.getuid?.() === 0) {
  run("apt-get", "update", "-qq");
  run("apt-get", "install", "-qq", "--yes", "--no-install-recommends", "chromium", "fonts-dejavu-core");
}
if (!findChromium()) {
  run("node", "node_modules/playwright-core/cli.js", "install", "--no-shell", "chromium");
}
if (!findChromium()) {
  console.error(
    "The browser tests need Chromium, and it could not be installed. Install Chromium or Chrome (on Debian,\n" +
      "`sudo apt-get install chromium`), and put it on PATH or set TICKSCOPE_CHROMIUM to the program's path.",
  );
  process.exitCode = 1;
}
