// Installing a browser from Debian's packages.

import { spawnSync } from "node:child_process";

/** Does nothing unless we are root. The caller looks afterwards for what it needs. */
export function installWithApt(what: string, packages: string[]): void {
  if (process.getuid?.() !== 0) return;
  const install = ["install", "-qq", "--yes", "--no-install-recommends", ...packages, "fonts-dejavu-core"];
  for (const words of [["update", "-qq"], install]) {
    console.error(`==> Installing ${what}: apt-get ${words.join(" ")}`);
    spawnSync("apt-get", words, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
  }
}
