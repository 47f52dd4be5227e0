// The memory of the page and its worker after a long play: of the opening example, and of 1,000 scripts.

import { execFileSync } from "node:child_process";
import type { Page } from "playwright-core";
import type { Benchmark } from "../measure.ts";
import { missions } from "./paint.ts";
import { numberIn, setSpeed, typeScript, visit } from "./visit.ts";

/** At the example's 50 FPS. */
const FRAMES = 10 * 60 * 50;

declare global {
  var memories: Set<WebAssembly.Memory>;
}

export const memory: Benchmark = (context) =>
  visit(context, { prepare }, async (page) => {
    await setSpeed(page, "16× speed");
    while ((await numberIn(page, ".frame-number")) < FRAMES) await page.waitForTimeout(200);
    // Wasm memory never shrinks, so this is also its peak.
    const megabytes = () => [...memories].reduce((sum, { buffer }) => sum + buffer.byteLength / 1e6, 0);
    const [own, workers] = [await page.evaluate(megabytes), await Promise.all(page.workers().map((each) => each.evaluate(megabytes)))];
    const worker = workers.reduce((sum, each) => sum + each, 0);
    if (own === 0 || worker === 0) throw new Error("The wasm memory was not found");
    const note = `The page has ${own.toFixed(1)} MB and its worker ${worker.toFixed(1)} MB`;
    return [{ measure: "Memory for ten simulated minutes", unit: "MB", better: "lower", must: 64, aim: 16, wasm: own + worker, note }];
  });

/** All that the page's process has in memory, with the browser's own share, at its greatest in ten real minutes. */
export const endurance: Benchmark = (context) =>
  visit(context, {}, async (page) => {
    await typeScript(page, missions.mixed);
    await setSpeed(page, "16× speed");
    const browser = await context.browser.newBrowserCDPSession();
    let most = 0;
    for (let count = 0; count < 60; count++) {
      await page.waitForTimeout(10_000);
      const { processInfo } = await browser.send("SystemInfo.getProcessInfo");
      const ids = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
      const kibibytes = execFileSync("ps", ["-o", "rss=", "-p", ids.join(",")], { encoding: "utf8" }).trim().split(/\s+/);
      most = Math.max(most, ...kibibytes.map((size) => (Number(size) * 1024) / 1e6));
    }
    const note = `It reached frame ${await numberIn(page, ".frame-number")}`;
    return [{ measure: "The page's memory in ten minutes of 1,000 scripts at 16×", unit: "MB", better: "lower", must: 400, aim: 200, wasm: most, note }];
  });

async function prepare(page: Page): Promise<void> {
  await page.addInitScript(noteMemories);
  // The worker's script is a blob.
  await page.addInitScript((preface) => {
    globalThis.Blob = class extends Blob {
      constructor(parts: BlobPart[] = [], options?: BlobPropertyBag) {
        super(options?.type === "text/javascript" ? [preface, ...parts] : parts, options);
      }
    };
  }, `(${noteMemories.toString()})();\n`);
}

/** Collects the memory of each instance whose exports are read. */
function noteMemories(): void {
  globalThis.memories = new Set();
  const { prototype } = WebAssembly.Instance;
  const original = Object.create(null, Object.getOwnPropertyDescriptors(prototype)) as object;
  Object.defineProperty(prototype, "exports", {
    get(this: WebAssembly.Instance) {
      const exports = Reflect.get(original, "exports", this) as WebAssembly.Exports;
      for (const value of Object.values(exports)) if (value instanceof WebAssembly.Memory) memories.add(value);
      return exports;
    },
  });
}
