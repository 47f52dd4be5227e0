// Every hostile scenario, through the native binary under a 2 GB cap and through the wasm package in a worker.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Report } from "../../www/index.ts";
import { attempt, nativeBinary, newFolder } from "../install/consumer.ts";
import { hostile, type Hostile } from "../limits/hostile.ts";
import { pageTest } from "./harness/index.ts";

/** A report, or why the scenario was refused. */
type Result = Report | string;

const textOf = ({ scenario }: Hostile) => (typeof scenario === "string" ? scenario : JSON.stringify(scenario));

function check(name: string, { says, prints }: Hostile, result: Result): void {
  const errors = typeof result === "string" ? [] : result.diagnostics.filter(({ severity }) => says ?? severity === "error");
  const said = typeof result === "string" ? [result] : errors.map(({ file, line, message }) => `${file}:${line}: ${message}`);
  assert.ok(says ? said.some((words) => says.test(words)) : said.length === 0, `${name}: ${said.join("\n").slice(0, 500)}`);
  if (prints) assert.equal(typeof result === "string" ? result : result.log[0]?.text, prints, name);
}

void test("natively, under a 2 GB cap", async (context) => {
  const folder = newFolder("hostile");
  // Only Linux enforces the cap.
  const capped = process.platform === "linux" ? ["sh", "-c", 'ulimit -v 2097152 && exec "$@"', "sh"] : [];
  const command = [...capped, nativeBinary(), "run", "scenario.json", "--json"];
  for (const [name, entry] of hostile) {
    await context.test(name, () => {
      writeFileSync(join(folder, "scenario.json"), textOf(entry));
      const { status, stdout, stderr } = attempt(folder, command);
      assert.ok(status !== null && status <= 2, stderr);
      check(name, entry, stdout ? (JSON.parse(stdout) as Report) : stderr);
    });
  }
});

/** A worker has less stack than a page or Node. It sends only the first line of a log, which may be 64 MB. */
const runner = (library: string) => `
  onmessage = async ({ data }) => {
    const { run, ScenarioError } = await import(${JSON.stringify(library)});
    run(data).then((report) => postMessage({ ...report, log: report.log.slice(0, 1) }), (error) => error instanceof ScenarioError ? postMessage(error.message) : reportError(error));
  };`;

pageTest(
  "in wasm, in a worker",
  async (page) => {
    const source = runner(new URL("pkg/index.js", page.url()).href);
    const worker = await page.evaluateHandle(
      (source) => new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" }))),
      source,
    );
    for (const [name, entry] of hostile) {
      const result = await worker.evaluate(
        (worker, { name, text }) =>
          new Promise<Result>((resolve, reject) => {
            worker.onmessage = ({ data }: MessageEvent<Result>) => resolve(data);
            worker.onerror = ({ message }) => reject(new Error(`${name}: ${message}`));
            worker.postMessage(text);
          }),
        { name, text: textOf(entry) },
      );
      check(name, entry, result);
    }
  },
  { bypassCSP: true },
);
