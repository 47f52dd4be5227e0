// `node --import` this file to run TypeScript, which Node 20 cannot do by itself.

import { readFile } from "node:fs/promises";
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

// Node loads this file again on its loader thread, for the hook below.
if (isMainThread) register(import.meta.url);

/** @type {import("node:module").LoadHook} */
export async function load(url, context, nextLoad) {
  if (!url.endsWith(".ts")) return nextLoad(url, context);
  const { transform } = await import("esbuild");
  const text = await readFile(new URL(url), "utf8");
  const { code } = await transform(text, { loader: "ts", target: "node20", sourcefile: url, sourcemap: "inline" });
  return { format: "module", source: code, shortCircuit: true };
}
