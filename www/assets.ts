// Gets the wasm: from beside the script, or from inside the page in the single-file build.

import { address, size } from "tickscope:wasm";

/** `onProgress` hears the share that has arrived, from 0 to 1. */
export async function compileWasm(onProgress?: (share: number) => void): Promise<WebAssembly.Module> {
  const packed = document.querySelector("script[data-tickscope-wasm]");
  const response = packed ? unpack(packed.textContent) : await fetch(address());
  if (!response.ok) throw new Error(`${response.url} gave status ${response.status}`);
  if (onProgress) followProgress(response.clone(), onProgress);
  // Not every static server knows the type that streaming compilation insists on.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

/** The body arrives decompressed, so it is held against the file's size and not against `Content-Length`. */
function followProgress({ body }: Response, onProgress: (share: number) => void): void {
  let arrived = 0;
  const counter = new WritableStream<Uint8Array>({ write: (bytes) => onProgress((arrived += bytes.length) / size) });
  // A broken download also fails the compilation, which reports it.
  body?.pipeTo(counter).catch(() => undefined);
}

/** A packed file is gzipped, then in base64. */
function unpack(base64: string): Response {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}
