// Runs a test against the built playground in Chromium. The repository is served under a sub-path, as a host might.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as delay } from "node:timers/promises";
import { chromium, type Browser, type BrowserContextOptions, type Page } from "playwright-core";
import { findChromium, findHeadlessShell } from "../../../xtask/js/chromium.ts";
import { repository, startServer, type StaticServer } from "../../../xtask/js/static-server.ts";

export interface PageOptions extends BrowserContextOptions {
  /** Runs before the playground is opened, to add routes or init scripts. */
  prepare?: (page: Page) => Promise<unknown>;
  /** Console errors that the test provokes on purpose. */
  expectedErrors?: Pick<RegExp, "test">;
  /** Leaves it to the test to open a page. */
  startsBlank?: boolean;
}

const patience = 20_000;
let shared: Promise<[Browser, StaticServer]> | undefined;

after(async () => {
  if (!shared) return;
  const [browser, server] = await shared;
  server.close();
  await browser.close();
});

/**
 * Opens the playground in a fresh profile and runs `body`. An uncaught error, a console error or a request to another
 * origin fails the test, and a failed test leaves a screenshot in target/screenshots.
 */
export function pageTest(name: string, body: (page: Page) => Promise<void>, options: PageOptions = {}): void {
  const { prepare, expectedErrors, startsBlank, ...contextOptions } = options;
  void test(name, { timeout: 6 * patience }, async () => {
    const [browser, server] = await (shared ??= start());
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...contextOptions });
    context.setDefaultTimeout(patience);
    const page = await context.newPage();
    const faults = watchForFaults(page, new URL(server.url).origin);
    const unexpected = () => faults.filter((fault) => !expectedErrors?.test(fault));
    try {
      await prepare?.(page);
      if (!startsBlank) await page.goto(server.url);
      await body(page);
      assert.deepEqual(unexpected(), []);
    } catch (error) {
      for (const fault of unexpected()) console.error(fault);
      await screenshot(page, `failed ${name}`).catch(console.error);
      throw error;
    } finally {
      await context.close();
    }
  });
}

/** Retries an assertion until it holds, since the page answers from a worker. */
export async function eventually<T>(check: () => T | Promise<T>): Promise<T> {
  const deadline = performance.now() + patience;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() > deadline) throw error;
      await delay(50);
    }
  }
}

/** Saves target/screenshots/NAME.png. */
export async function screenshot(page: Page, name: string): Promise<void> {
  await page.screenshot({ path: join(repository, "target/screenshots", `${name.replace(/\W+/g, "-")}.png`) });
}

async function start(): Promise<[Browser, StaticServer]> {
  const executablePath = findHeadlessShell() ?? findChromium();
  assert.ok(executablePath, "Chromium was not found: `cargo xtask test browser` installs it");
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  return [browser, await startServer({ base: "/some/sub-path/" })];
}

function watchForFaults(page: Page, origin: string): string[] {
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(`uncaught: ${error.stack ?? error.message}`));
  page.on("console", (message) => {
    if (message.type() === "error") faults.push(`console: ${message.text()} (${message.location().url})`);
  });
  page.on("request", (request) => {
    const url = new URL(request.url());
    if (url.protocol.startsWith("http") && url.origin !== origin) faults.push(`another origin: ${url.href}`);
  });
  return faults;
}
