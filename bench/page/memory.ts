// The wasm memory of the page and its worker, after playing ten simulated minutes of the opening example.

import type { Page } from "playwright-core";
import type { Benchmark } from "../measure.ts";
import { numberIn, setSpeed, visit } from "./visit.ts";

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
