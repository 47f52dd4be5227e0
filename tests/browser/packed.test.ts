// The tarball from `npm pack`, installed outside the checkout: in Node, in TypeScript and in a Vite project.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { before, test } from "node:test";
import type { Page } from "playwright-core";
import * as vite from "vite";
import type { Report } from "../../www/index.ts";
import { repository, startServer } from "../../xtask/js/static-server.ts";
import * as consumer from "../install/consumer.ts";
import { eventually, pageTest } from "./harness/index.ts";
import { frame, log, shows } from "./playground.ts";

const { attempt, examples, nativeReport, output } = consumer;
const scenarios = consumer.exampleScenarios();
const inPage = "100-late-sleep";
let project: string;

const write = (name: string, text: string) => writeFileSync(join(project, name), text);

before(() => {
  const folder = consumer.newFolder("packed");
  const name = output(repository, ["npm", "pack", "--pack-destination", folder], { TICKSCOPE_PREPARE: "skip" });
  project = consumer.projectWith(join(folder, name.trim().split("\n").at(-1) ?? ""));
  write(
    "index.html",
    `<!doctype html><link rel="icon" href="data:,"><script type="module" src="/page.js"></script>
    <tick-scope autoplay>systemChat str (6 * 7)</tick-scope><pre id="report"></pre>`,
  );
  write(
    "page.js",
    `import { run } from "tickscope";
    import "tickscope/embed";
    document.querySelector("#report").textContent = JSON.stringify(await run(${JSON.stringify(scenarios[inPage])}));`,
  );
});

test("every example gives the native binary's report, and both fit the types", () => {
  const reports = consumer.reportsIn(project, scenarios);
  assert.ok(inPage in reports);
  for (const name in scenarios) assert.deepEqual(reports[name], nativeReport(join(examples, name)), name);

  const samples = Object.values(reports).map((report) => ({ ...report, log: report.log.slice(0, 1) }));
  typeCheck(
    `import "tickscope/embed";
    import { init, run, ScenarioError, Simulation, type Frame, type Report, type Scenario } from "tickscope";
    import type * as Api from "tickscope";
    const scenarios: Scenario[] = ${JSON.stringify(Object.values(scenarios))};
    const reports: Report[] = ${JSON.stringify(samples)};
    await init(new Uint8Array());
    const frame: Frame = (await Simulation.start(scenarios[0] ?? "")).step();
    const line: number | undefined = new ScenarioError("").line;
    // @ts-expect-error A misspelt key.
    await run({ version: 1, files: {}, fsp: 30 });
    // @ts-expect-error An action with no verb.
    await run({ version: 1, files: {}, actions: [{ frame: 1 }] });
    type Published = [
      Api.Action, Api.ArmaSettings, Api.Diagnostic, Api.Finding, Api.HordeOptions, Api.LogEntry, Api.Position,
      Api.SlotSetting, Api.Turn, Api.WorldSettings, Api.ZquestSettings,
    ];`,
  );
});

/** Libraries are checked too, and there are no types but the language's and the package's. */
function typeCheck(program: string): void {
  const compilerOptions = { strict: true, noEmit: true, module: "nodenext", target: "es2022", lib: ["es2022"], types: [] };
  write("typed.ts", program);
  write("tsconfig.json", JSON.stringify({ compilerOptions, files: ["typed.ts"] }));
  output(project, [process.execPath, join(repository, "node_modules/typescript/bin/tsc")]);
}

test("the example in docs/packages.md prints what it says", () => {
  const [, program = ""] = /```js\n(.*?)```/s.exec(readFileSync(join(repository, "docs/packages.md"), "utf8")) ?? [];
  write("example.js", program);
  const lines = output(project, [process.execPath, "example.js"]).trim().split("\n");
  assert.deepEqual(lines, [...program.matchAll(/\/\/ (.*)/g)].flatMap(([, said]) => said?.split(", then ")));
});

test("`prepare` leaves a plain install alone, and says when it needs Rust", () => {
  const prepare = (npm_command: string, npm_config_local_prefix: string) =>
    attempt(repository, [process.execPath, "xtask/js/prepare.js"], { npm_command, npm_config_local_prefix, PATH: "" });
  assert.deepEqual([prepare("ci", repository).status, prepare("install", repository).status], [0, 0]);
  for (const { status, stderr } of [prepare("pack", repository), prepare("install", project), prepare("ci", project)]) {
    assert.equal(status, 1);
    assert.match(stderr, /needs Rust/);
  }
});

test("`prepare` makes a release build, unless it is told otherwise", () => {
  const bin = consumer.newFolder("bin");
  writeFileSync(join(bin, "cargo"), '#!/bin/sh\necho "$@"', { mode: 0o755 });
  const PATH = bin + delimiter + process.env.PATH;
  const task = (TICKSCOPE_PREPARE: string) =>
    attempt(repository, [process.execPath, "xtask/js/prepare.js"], { npm_command: "pack", PATH, TICKSCOPE_PREPARE }).stderr;
  assert.deepEqual(["", "dev", "skip"].map(task), ["xtask build\n", "xtask build --dev\n", ""]);
});

const viteOptions = () => ({ root: project, configFile: false, logLevel: "warn" }) as const;
const ownServers = { expectedErrors: /^another origin: http:\/\/127\.0\.0\.1:/ };

pageTest(
  "the package holds the whole site, so a host of npm packages can serve it",
  async (page) => {
    const server = await startServer({ root: join(project, "node_modules/tickscope") });
    try {
      for (const path of ["index.html", "embed.html?example=late-sleep&autoplay"]) {
        await page.goto(server.url + path);
        await eventually(async () => assert.ok((await frame(page)) > 0));
      }
    } finally {
      server.close();
    }
  },
  { ...ownServers, startsBlank: true },
);

async function checkPage(page: Page, url: string): Promise<void> {
  await page.goto(url);
  const report = JSON.parse((await page.locator("#report:not(:empty)").textContent()) ?? "") as Report;
  assert.deepEqual(report, nativeReport(join(examples, inPage)));
  await shows(() => log(page), ["42"]);
}

pageTest(
  "the API and the embed run in a Vite build",
  async (page) => {
    await vite.build({ ...viteOptions(), base: "/app/", build: { chunkSizeWarningLimit: Infinity } });
    const server = await startServer({ root: join(project, "dist"), base: "/app/" });
    await checkPage(page, server.url).finally(() => server.close());
  },
  ownServers,
);

pageTest(
  "the API and the embed run in Vite's dev server",
  async (page) => {
    const server = await (await vite.createServer({ ...viteOptions(), server: { host: "127.0.0.1", port: 0 } })).listen();
    await checkPage(page, server.resolvedUrls?.local[0] ?? "")
      .then(() => page.goto("about:blank"))
      .finally(() => server.close());
  },
  ownServers,
);
