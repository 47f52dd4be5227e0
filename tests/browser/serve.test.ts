// What `cargo xtask serve` gives out of a checkout, and to whom.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { get, type IncomingMessage } from "node:http";
import { after, test } from "node:test";
import { repository } from "../../xtask/js/static-server.ts";

const words = ["--import", "./xtask/js/typescript.js", "xtask/js/serve.ts", "0"];
const server = spawn(process.execPath, words, { cwd: repository, stdio: ["ignore", "pipe", "inherit"] });
after(() => server.kill());
const { hostname, port } = new URL(/http:\S+/.exec(String(await once(server.stdout, "data")))?.[0] ?? "");

/** The status, and who else may read the file. `fetch` would tidy the path before sending it. */
async function ask(path: string, headers = {}): Promise<unknown[]> {
  const [response] = (await once(get({ hostname, port, path, headers }), "response")) as [IncomingMessage];
  response.resume();
  return [response.statusCode, response.headers["access-control-allow-origin"]];
}

test("other origins may read the built files, and no others", async () => {
  assert.equal(hostname, "127.0.0.1");
  assert.deepEqual(await ask("/pkg/embed.js"), [200, "*"]);
  for (const path of ["/", "/Cargo.toml", "/package.json"]) assert.deepEqual(await ask(path), [200, undefined], path);
});

test("dot files, ways out of a folder and other hosts' names are refused", async () => {
  for (const path of ["/.gitignore", "/%2Egitignore", "/.cargo/config.toml", "/pkg/../Cargo.toml", "/pkg/%2e%2e/Cargo.toml"]) {
    assert.deepEqual(await ask(path), [404, undefined], path);
  }
  assert.deepEqual(await ask("/Cargo.toml", { host: "elsewhere.invalid" }), [404, undefined]);
});
