// The one way to load a built file: from beside the bundle, or from inside the page in the single-file build.

/** Each address is written out whole, since that is how `cargo xtask dist` and a user's bundler find the file. */
const addresses = {
  "tickscope_wasm_bg.wasm": () => new URL("./tickscope_wasm_bg.wasm", import.meta.url),
  "lessons.json": () => new URL("./lessons.json", import.meta.url),
};

export type AssetName = keyof typeof addresses;

export const addressOf = (name: AssetName): URL => addresses[name]();

/** Code that few visits need is a file of its own. The single-file build follows these imports and takes it in. */
export const loadZip = (): Promise<typeof import("./project/zip.ts")> => import("./project/zip.ts");

/** Rejects if the file is missing. */
export async function fetchAsset(name: AssetName, url?: string): Promise<Response> {
  const packed = document.querySelector(`script[data-tickscope-asset="${name}"]`);
  if (packed) return unpack(packed.textContent);
  const response = await fetch(url ?? addressOf(name));
  if (!response.ok) throw new Error(`${response.url} gave status ${response.status}`);
  return response;
}

export async function compileAsset(name: AssetName & `${string}.wasm`, url?: string): Promise<WebAssembly.Module> {
  const response = await fetchAsset(name, url);
  // Not every static server knows the type that streaming compilation insists on.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

/** A packed file is gzipped, then in base64. */
function unpack(base64: string): Response {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}
