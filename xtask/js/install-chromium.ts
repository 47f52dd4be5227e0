// Installs Chromium if there is none: with apt for root, otherwise as Playwright's download.

import { spawnSync } from "node:child_process";
import { installWithApt } from "./apt.ts";
import { findChromium, findHeadlessShell } from "./chromium.ts";

if (!findChromium()) installWithApt("Chromium", ["chromium"]);
// The tests run without it too, only more slowly.
if (!findHeadlessShell()) installWithApt("Chromium's headless shell", ["chromium-headless-shell"]);
if (!findChromium()) {
  console.error("==> Installing Chromium: Playwright's download");
  spawnSync(process.execPath, ["node_modules/playwright-core/cli.js", "install", "--no-shell", "chromium"], { stdio: "inherit" });
}
if (!findChromium()) {
  console.error(
    "The browser tests need Chromium, and it could not be installed. Install Chromium or Chrome (on Debian,\n" +
      "`sudo apt-get install chromium`), and put it on PATH or set TICKSCOPE_CHROMIUM to the program's path.",
  );
  process.exitCode = 1;
}
