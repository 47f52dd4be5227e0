// A static file server on the loopback interface, for `cargo xtask serve`, the tests and the benchmarks.

import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import sirv from "sirv";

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
  /** Pages on any origin may read the files under this folder, such as `pkg/`. */
  shared?: string;
}

export interface StaticServer {
  /** The address of the root folder, ending in a slash. */
  url: string;
  close(): void;
}

export async function startServer(options: ServerOptions = {}): Promise<StaticServer> {
  const { root = repository, base = "/", port = 0, headers = {}, shared } = options;
  // With `dev` it looks for each file when asked, so a rebuild shows. With `gzip` it prefers `NAME.gz`.
  const serveFile = sirv(root, { dev: true, etag: true, gzip: true, extensions: ["html"] });

  const server = createServer((request, response) => {
    if (!isAllowed(request) || !request.url?.startsWith(base)) return void response.writeHead(404).end("Not found\n");
    request.url = request.url.slice(base.length - 1);
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    if (shared && request.url.startsWith(`/${shared}`)) response.setHeader("Access-Control-Allow-Origin", "*");
    serveFile(request, response);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`,
    close() {
      server.close().closeAllConnections();
    },
  };
}

/**
 * In `dev` mode sirv serves dot files, so they are refused here, which keeps out both `.git` and `..`. A request under
 * another host's name comes from a site that has pointed its own name at this machine, to read it.
 */
function isAllowed({ url = "", headers: { host = "" } }: IncomingMessage): boolean {
  const hasDotName = /(\/|\\|%2f|%5c)(\.|%2e)/i.test(url.replace(/\?.*/, ""));
  return !hasDotName && /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host);
}
