// Installs Firefox if there is none and we are root, with apt.

import { spawnSync } from "node:child_process";
import { findFirefox } from "./firefox.ts";

function apt(...words: string[]): void {
  console.error(`==> Installing Firefox: apt-get ${words.join(" ")}`);
  spawnSync("apt-get", words, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
}

if (!findFirefox() && process.getuid?.() === 0) {
  apt("update", "-qq");
  apt("install", "-qq", "--yes", "--no-install-recommends", "firefox-esr", "fonts-dejavu-core");
}
if (!findFirefox()) {
  console.error(
    "One browser test needs Firefox, and it could not be installed. Install it (on Debian,\n" +
      "`sudo apt-get install firefox-esr`), and put it on PATH or set TICKSCOPE_FIREFOX to the program's path.",
  );
  process.exitCode = 1;
}
