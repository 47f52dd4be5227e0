// What a first visit fetches, until the opening example is playing and has been edited once.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { repository } from "../../xtask/js/static-server.ts";
import type { Benchmark } from "../measure.ts";
import { numberIn, typeScript, visit } from "./visit.ts";

/** A browser with a window fetches the icon too. */
const ICON = "www/icon.svg";

export const download: Benchmark = async (context) => {
  const fetched = new Set([ICON]);
  const prepare = (page: Page) =>
    page.context().on("request", (request) => {
      if (request.url().startsWith("http")) fetched.add(request.url().replace(context.url, "") || "index.html");
    });
  await visit(context, { prepare }, async (page) => {
    const opened = await numberIn(page, ".frame-number");
    while ((await numberIn(page, ".frame-number")) === opened) await page.waitForTimeout(50);
    await page.locator(".cm-content").press("Enter");
    await typeScript(page, 'systemChat "edited";');
    await page.locator(".log-line").getByText("edited").waitFor();
  });
  const built = readdirSync(join(repository, "pkg"), { recursive: true, encoding: "utf8" });
  const others = built.map((name) => `pkg/${name}`).filter((path) => /\.(js|json|wasm)$/.test(path) && !fetched.has(path));
  const [first, later] = [weigh([...fetched]), weigh(others)];
  const kind = { unit: "KB", better: "lower" } as const;
  return [
    { ...kind, measure: "First visit, gzipped", must: 650, aim: 400, ...first },
    { ...kind, measure: "Files that load later or in other pages", ...later },
  ];
};

function weigh(paths: string[]): { wasm: number; note: string } {
  const files = paths.map((path) => ({ path, size: gzipSync(readFileSync(join(repository, path)), { level: 9 }).length / 1000 }));
  files.sort((a, b) => b.size - a.size);
  return {
    wasm: files.reduce((sum, { size }) => sum + size, 0),
    note: files.map(({ path, size }) => `${path} ${size.toFixed(1)} KB`).join(", "),
  };
}
