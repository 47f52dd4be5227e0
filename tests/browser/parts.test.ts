// A release's wasm comes in parts. These tests need a release build, since a quick one is whole.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import type * as Bindings from "../../pkg/tickscope_wasm.js";
import { repository } from "../../xtask/js/static-server.ts";
import { exampleScenarios } from "../install/consumer.ts";
import { eventually, pageTest } from "./harness/index.ts";
import { follow, linkTo } from "./links.ts";
import { button, code, log, openExample, shows, typeScript } from "./playground.ts";

const FIRST_VISIT_BYTES = 650_000;
const compile = (file: string) => new WebAssembly.Module(readFileSync(join(repository, "pkg", file)));
const core = compile("page.wasm");
const [label] = WebAssembly.Module.customSections(core, "parts");

/** Bindings of their own, so that no part is in place until the run asks for it. */
async function freshBindings(key: string): Promise<typeof Bindings> {
  return (await import(`${pathToFileURL(join(repository, "pkg/tickscope_wasm.js")).href}?${key}`)) as typeof Bindings;
}

function reportOf({ ScenarioRun }: typeof Bindings, scenario: object): unknown {
  const run = new ScenarioRun(JSON.stringify({ ...scenario, frames: 150 }));
  run.finish();
  return run.report();
}

if (label) {
  void test("every example runs in parts as it does in the whole module", async () => {
    const parts = new TextDecoder().decode(label).split(" ").map((name) => compile(`page-${name}.wasm`));
    const whole = await freshBindings("whole");
    whole.initSync({ module: compile("tickscope_wasm_bg.wasm") });
    const used = new Set<number>();
    for (const [name, scenario] of Object.entries(exampleScenarios())) {
      const split = await freshBindings(name);
      const exports = split.initSync({ module: core }) as unknown as WebAssembly.ModuleImports;
      const loaded = new Map<number, WebAssembly.Instance>();
      split.onMissingPart((index: number) => {
        const part = parts[index];
        if (part && !loaded.has(index)) loaded.set(index, new WebAssembly.Instance(part, { core: exports }));
        used.add(index);
      });
      assert.deepEqual(reportOf(split, scenario), reportOf(whole, scenario), name);
    }
    assert.ok(used.size >= 4);
  });

  const fetched = new Map<string, Promise<Buffer>>();
  pageTest(
    "a first visit plays and edits on the core alone, within its budget",
    async (page) => {
      await typeScript(page, 'private _n = 0; while {_n < 2} do { _n = _n + 1; sleep 0.1 }; hint format ["%1", _n];');
      await button(page, "Next frame").click();
      await shows(() => log(page), ["2"]);
      const wasm = [...fetched.keys()].filter((path) => path.endsWith(".wasm"));
      assert.deepEqual(wasm, ["page.wasm"], "see “The page's parts” in docs/architecture.md");
      const sizes = (await Promise.all(fetched.values())).map((body) => gzipSync(body, { level: 9 }).length);
      const total = sizes.reduce((sum, size) => sum + size);
      assert.ok(total <= FIRST_VISIT_BYTES, `${total} bytes`);
    },
    {
      prepare: (page) =>
        Promise.resolve(
          page.context().on("response", (response) => {
            const { protocol, pathname } = new URL(response.url());
            if (protocol === "http:") fetched.set(pathname.replace(/.*\//, ""), response.body());
          }),
        ),
    },
  );

  const blocks: string[] = [];
  const listen = (page: Page) => page.on("console", (line) => line.text().includes("blocked") && blocks.push(line.text()));
  pageTest(
    "views, tools and menus fetch their parts without blocking the page",
    async (page) => {
      await openExample(page, "CBA’s helpers keep time");
      for (const view of ["Arma scheduler", "ZQuest frame", "Hordes"]) {
        await button(page, view).click();
        await page.getByRole("button", { name: view, pressed: true }).waitFor();
        await page.getByRole("tab", { name: "Why" }).click();
        await button(page, "Timeline").click();
        await page.locator(".timeline-scroller").waitFor();
        await button(page, "Timeline").click();
      }
      await button(page, "Lessons").click();
      await page.getByRole("button", { name: /^Start: / }).click();
      await page.locator(".in-lesson").waitFor();
      assert.deepEqual(blocks, []);
    },
    { prepare: (page) => Promise.resolve(listen(page)) },
  );

  pageTest(
    "a link that opens a tool does not block the page",
    async (page) => {
      await follow(page, await linkTo({ files: { "init.sqf": "sleep 9" } }, { drawer: "timeline", tab: "why" }));
      await page.locator(".timeline-scroller").waitFor();
      await page.locator(".why-text").waitFor();
      assert.deepEqual(blocks, []);
    },
    { prepare: (page) => Promise.resolve(listen(page)) },
  );

  pageTest(
    "a draft with an FSM opens without blocking the page",
    async (page) => {
      await openExample(page, "Three kinds in one queue");
      await page.locator(".fsm").waitFor();
      await code(page).click();
      await page.keyboard.insertText("\n");
      await page.getByRole("heading", { name: "Your draft" }).waitFor();
      await eventually(async () => assert.ok(await page.evaluate(() => Object.values(localStorage).join().includes("sentry.fsm"))));
      await page.reload();
      await page.locator(".fsm").waitFor();
      assert.deepEqual(blocks, []);
    },
    { prepare: (page) => Promise.resolve(listen(page)) },
  );

  pageTest(
    "a part that cannot be downloaded is reported, loses nothing and can be asked for again",
    async (page) => {
      await typeScript(page, 'hint "mine"');
      await page.route(/page-zquest\.wasm/, (route) => route.abort());
      await button(page, "ZQuest frame").click();
      await page.getByRole("alert").filter({ hasText: "could not be downloaded" }).waitFor();
      assert.equal(await code(page).innerText(), 'hint "mine"');
      await page.unrouteAll();
      await button(page, "ZQuest frame").click();
      await eventually(async () => assert.match(await code(page).innerText(), /void run/));
    },
    { expectedErrors: /page-zquest\.wasm/ },
  );
}
