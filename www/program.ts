// The page's wasm: its core at once, and each other part when it is asked for.

import init from "../pkg/tickscope_wasm.js";
import { addressOf, compileAsset, type PartFile } from "./assets.ts";
import { labelOf, Parts } from "./parts.ts";

const programs = new WeakMap<WebAssembly.Module, Parts>();
const downloads = new Map<string, Promise<WebAssembly.Module>>();

const fileOf = (part: string) => `page-${part}.wasm` as PartFile;

export async function startProgram(): Promise<WebAssembly.Module> {
  const core = await compileAsset("page.wasm");
  const exports = await init({ module_or_path: core });
  // The query keeps a cache from pairing this core with another build's parts.
  const address = (part: string) => `${addressOf(fileOf(part)).href}?${labelOf(core, "build") ?? ""}`;
  const names = labelOf(core, "parts")?.split(" ") ?? [];
  programs.set(core, new Parts(core, exports, names.map((name) => [name, address(name)])));
  return core;
}

export const partsOf = (core: WebAssembly.Module): Parts | undefined => programs.get(core);

export const hasParts = (core: WebAssembly.Module, names: string[]): boolean =>
  names.every((name) => partsOf(core)?.has(name) ?? true);

/** After a failure the next call tries again. */
export async function loadParts(core: WebAssembly.Module, names: string[]): Promise<void> {
  const parts = partsOf(core);
  const wanted = parts?.addresses.filter(([name]) => names.includes(name) && !parts.has(name)) ?? [];
  await Promise.all(
    wanted.map(async ([name, url]) => {
      const download = downloads.get(url) ?? compileAsset(fileOf(name), url);
      downloads.set(url, download);
      parts?.add(name, await download.finally(() => downloads.delete(url)));
    }),
  );
}
