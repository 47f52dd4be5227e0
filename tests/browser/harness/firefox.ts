// Runs a test in a stock Firefox, through WebDriver BiDi. Playwright drives only a Firefox of its own making.

import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, type Browser, type Page } from "puppeteer-core";
import { findFirefox } from "../../../xtask/js/firefox.ts";
import { repository } from "../../../xtask/js/static-server.ts";

/** Sites are reached by their loopback address, so with no name lookups or proxy Firefox reaches nothing else. */
const preferences = {
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "app.update.disabledForTesting": true,
  "app.normandy.enabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
};

let shared: Promise<Browser> | undefined;
after(async () => (await shared)?.close());

function start(): Promise<Browser> {
  const executablePath = findFirefox();
  assert.ok(executablePath, "Firefox was not found: `cargo xtask test browser` installs it");
  return launch({ browser: "firefox", executablePath, extraPrefsFirefox: preferences, timeout: 90_000 });
}

/** As `pageTest`: a fresh profile, in which an uncaught error or a console error fails the test. */
export function firefoxTest(name: string, address: string, body: (page: Page) => Promise<void>): void {
  void test(name, { timeout: 180_000 }, async () => {
    const context = await (await (shared ??= start())).createBrowserContext();
    const page = await context.newPage();
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(`uncaught: ${String(error)}`));
    page.on("console", (message) => void (message.type() === "error" && faults.push(`console: ${message.text()}`)));
    try {
      await page.setViewport({ width: 1440, height: 900 });
      await page.goto(address);
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      for (const fault of faults) console.error(fault);
      const folder = join(repository, "target/screenshots");
      mkdirSync(folder, { recursive: true });
      await page.screenshot({ path: `${folder}/Firefox-${name.replace(/\W+/g, "-")}.png` }).catch(console.error);
      await context.close();
    }
  });
}
