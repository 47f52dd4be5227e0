// A static file server on the loopback interface, for `cargo xtask serve` and the browser tests.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

export const repository = join(import.meta.dirname, "../..");

export interface ServerOptions {
  /** The folder to serve; the repository by default. */
  root?: string;
  /** The path that it appears under, with a slash at both ends. */
  base?: string;
  /** Any free port by default. */
  port?: number;
  /** Sent with every file. */
  headers?: Record<string, string>;
}

export interface StaticServer {
  /** The address of the root folder, ending in a slash. */
  url: string;
  close(): void;
}

const contentTypes: Record<string, string> = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export async function startServer(options: ServerOptions = {}): Promise<StaticServer> {
  const { root = repository, base = "/", port = 0, headers = {} } = options;

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    try {
      const file = fileFor(request.url ?? "/", root, base);
      const body = await readFile(file);
      const type = contentTypes[extname(file)] ?? "text/plain; charset=utf-8";
      response.writeHead(200, { "Content-Type": type, "Cache-Control": "no-cache", ...headers }).end(body);
    } catch {
      response.writeHead(404, { "Content-Type": "text/plain" }).end("Not found\n");
    }
  }

  const server = createServer((request, response) => void respond(request, response));
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`,
    close() {
      server.close().closeAllConnections();
    },
  };
}

function fileFor(url: string, root: string, base: string): string {
  const path = decodeURIComponent(url.replace(/\?.*/, ""));
  const parts = path.slice(base.length).split(/[/\\]/);
  // Refusing a leading dot keeps out both `..` and `.git`.
  if (!path.startsWith(base) || parts.some((part) => part.startsWith("."))) throw new Error(`${path} is not served`);
  return join(root, ...parts, path.endsWith("/") ? "index.html" : "");
}
