// Runs a test in WebKitGTK, which stands for Safari. Neither Playwright nor Puppeteer drives a stock WebKit, so this
// speaks the few WebDriver commands that the tests need.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as delay } from "node:timers/promises";
import { repository } from "../../../xtask/js/static-server.ts";
import { findWebKit } from "../../../xtask/js/webkit.ts";
import { eventually } from "./index.ts";

export interface WebKitPage {
  evaluate: <T>(expression: string) => Promise<T>;
  /** Each is a character, a key's name or a chord such as `Control+z`. */
  press: (keys: string[]) => Promise<void>;
  /** Clicks the middle of the element that the expression gives. */
  click: (expression: string) => Promise<void>;
  reload: () => Promise<void>;
  screenshot: (name: string) => Promise<void>;
}

/** WebDriver's characters for named keys. */
const keyCodes: Record<string, string> = {
  Backspace: "\uE003",
  Enter: "\uE006",
  Shift: "\uE008",
  Control: "\uE009",
  Escape: "\uE00C",
  End: "\uE010",
  Home: "\uE011",
  ArrowLeft: "\uE012",
  ArrowUp: "\uE013",
  ArrowRight: "\uE014",
  ArrowDown: "\uE015",
  Delete: "\uE017",
};

/** A fresh browser for each test. One that fails leaves its last screen in target/screenshots. */
export function webKitTest(name: string, address: string, body: (page: WebKitPage) => Promise<void>): void {
  const skip = process.platform !== "linux" && "WebKitGTK runs only on Linux";
  void test(name, { timeout: 180_000, skip }, async (context) => {
    const programs = findWebKit();
    assert.ok(programs, "WebKit was not found: `cargo xtask test browser` installs it");
    const port = await freePort();
    // A process group of its own, so that the screen, the driver and the browser end together.
    const words = ["--auto-servernum", "--server-args=-screen 0 1440x1000x24", programs.driver, `--port=${port}`];
    const env = { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
    const { pid } = spawn(programs.xvfbRun, words, { detached: true, stdio: "ignore", env });
    assert.ok(pid);
    context.after(() => process.kill(-pid));

    const driver = `http://127.0.0.1:${port}`;
    await eventually(() => fetch(`${driver}/status`));
    const { sessionId } = await command<{ sessionId: string }>(`${driver}/session`, { capabilities: {} });
    const session = `${driver}/session/${sessionId}`;
    const page = pageOf(session);
    try {
      await command(`${session}/window/rect`, { width: 1440, height: 950 });
      await command(`${session}/url`, { url: address });
      await body(page);
    } catch (error) {
      // The driver at times never answers a request for a screenshot.
      await Promise.race([page.screenshot(name).catch(console.error), delay(10_000, undefined, { ref: false })]);
      throw error;
    } finally {
      await fetch(session, { method: "DELETE", signal: AbortSignal.timeout(10_000) }).catch(console.error);
    }
  });
}

function pageOf(session: string): WebKitPage {
  const evaluate = <T>(expression: string) => command<T>(`${session}/execute/sync`, { script: `return ${expression}`, args: [] });
  const act = (source: object) => command<undefined>(`${session}/actions`, { actions: [source] });
  return {
    evaluate,
    async press(keys) {
      const actions = keys.flatMap((chord) => {
        const values = chord.split(/(?<=\w)\+/).map((key) => keyCodes[key] ?? key);
        const ups = values.toReversed().map((value) => ({ type: "keyUp", value }));
        return [...values.map((value) => ({ type: "keyDown", value })), ...ups];
      });
      await act({ type: "key", id: "keyboard", actions });
    },
    async click(expression) {
      const box = await evaluate<DOMRect>(`${expression}.getBoundingClientRect().toJSON()`);
      const move = { type: "pointerMove", x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
      const actions = [move, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }];
      await act({ type: "pointer", id: "mouse", actions });
    },
    reload: () => command(`${session}/refresh`, {}),
    async screenshot(name) {
      const folder = join(repository, "target/screenshots");
      mkdirSync(folder, { recursive: true });
      const image = Buffer.from(await command<string>(`${session}/screenshot`), "base64");
      writeFileSync(join(folder, `WebKit-${name.replace(/\W+/g, "-")}.png`), image);
    },
  };
}

async function command<T>(url: string, body?: object): Promise<T> {
  const response = await fetch(url, body && { method: "POST", body: JSON.stringify(body) });
  const { value } = (await response.json()) as { value: T };
  if (!response.ok) throw new Error(`WebKit refused ${url}: ${JSON.stringify(value)}`);
  return value;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
