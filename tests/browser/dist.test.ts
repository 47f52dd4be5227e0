// What `cargo xtask dist` writes: the site under a sub-path, and the single file from disk.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import { parse } from "parse5";
import type { Page } from "playwright-core";
import { directivesOf, elementsOf, isPolicy } from "../../xtask/js/html.ts";
import { repository, startServer } from "../../xtask/js/static-server.ts";
import { newFolder, output } from "../install/consumer.ts";
import { eventually, pageTest } from "./harness/index.ts";
import { drop, fileOnDisk, mission, zipped } from "./mission.ts";
import { button, frame, log, shows, typeScript } from "./playground.ts";

const site = join(repository, "dist");
const leftOver = "pkg/left-over.js";
// Alone in its folder, so that it can lean on no neighbour.
const single = join(newFolder("disk"), "tickscope.html");

before(() => {
  mkdirSync(join(site, "pkg"), { recursive: true });
  for (const root of [repository, site]) writeFileSync(join(root, leftOver), "");
  output(repository, [process.execPath, "--import", "./xtask/js/typescript.js", "xtask/js/dist.ts"]);
  writeFileSync(single, readFileSync(join(repository, "target/tickscope.html")));
});
after(() => rmSync(join(repository, leftOver)));

test("the site has nothing that its pages do not load", () => {
  const unwanted = [leftOver, "pkg/README.md", "pkg/index.js", "pkg/index.d.ts", "www/main.ts", "package.json"];
  assert.deepEqual(
    unwanted.filter((path) => existsSync(join(site, path))),
    [],
  );
});

test("every page has a policy that allows no other origin, ahead of all that it loads", () => {
  const pages = readdirSync(site, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".html"));
  assert.ok(pages.includes("index.html") && pages.includes("embed.html"));
  for (const path of [...pages.map((page) => join(site, page)), single]) {
    const first = elementsOf(parse(readFileSync(path, "utf8"))).find(
      (element) => isPolicy(element) || ["link", "script", "style", "body"].includes(element.tagName),
    );
    assert.ok(first && isPolicy(first), path);
    const directives = directivesOf(first);
    // The last two do not fall back on the first.
    for (const name of ["default-src", "base-uri", "form-action"]) assert.deepEqual(directives.get(name), ["'none'"], path);
    for (const [name, sources] of directives) {
      const harmless = ["'none'", "'wasm-unsafe-eval'", ...(path === single ? [] : ["'self'"])];
      if (name === "img-src") harmless.push("data:", "blob:");
      if (name === "worker-src") harmless.push("blob:");
      const others = sources.filter((source) => !harmless.includes(source) && !source.startsWith("'sha256-"));
      assert.deepEqual(others, [], `${path}: ${name}`);
    }
  }
});

/** Uses each part that is loaded or started on demand. */
async function useEverything(page: Page): Promise<void> {
  await typeScript(page, "[] spawn { 60 call TS_fnc_work; loot = 5 };\nsleep 1;\nhint str loot;");
  await button(page, "Sweep").click();
  await button(page, "Run sweep").click();
  await page.getByRole("region", { name: "Sweep" }).getByText("It breaks below 22 FPS").waitFor();

  await page.reload();
  await page.locator(".cm-content").getByText("loot = 5").waitFor();
  await drop(page, fileOnDisk("patrol.zip", zipped(mission)));
  await shows(() => log(page), ["Grüße"]);
  await button(page, "Files").click();
  const entry = page.getByRole("button", { name: /^Download/ });
  const [download] = await Promise.all([page.waitForEvent("download"), entry.click()]);
  assert.ok("patrol/init.sqf" in unzipSync(readFileSync(await download.path())));

  await button(page, "Lessons").click();
  await page.getByRole("dialog", { name: "Lessons" }).getByRole("listitem").getByRole("button").first().click();
  await button(page, "Skip the prediction").waitFor();
}

pageTest(
  "the site works under a sub-path",
  async (page) => {
    const server = await startServer({ root: site, base: "/a/project/" });
    try {
      await page.goto("about:blank");
      const requests: string[] = [];
      page.on("request", (request) => requests.push(request.url()));
      await page.goto(server.url);
      await useEverything(page);
      await page.goto(`${server.url}embed.html?example=late-sleep&autoplay`);
      await eventually(async () => assert.ok((await frame(page)) > 0));
      assert.deepEqual(
        requests.filter((url) => url.startsWith("http") && !url.startsWith(server.url)),
        [],
      );
    } finally {
      server.close();
    }
  },
  { expectedErrors: /^another origin: http:\/\/127\.0\.0\.1:/ },
);

pageTest("the single file works from disk, with the network refused", async (page) => {
  const address = pathToFileURL(single).href;
  await page.goto("about:blank");
  await page.context().setOffline(true);
  const requests = new Set<string>();
  page.on("request", (request) => requests.add(request.url().replace(/#.*/, "")));
  await page.goto(address);
  await useEverything(page);
  assert.deepEqual(
    [...requests].filter((url) => !/^(blob|data):/.test(url)),
    [address],
  );
});

pageTest("the single file's snippet runs in another page", async (page) => {
  await page.goto(pathToFileURL(single).href);
  await typeScript(page, `hint "framed"; sleep 9;`);
  await shows(() => log(page), ["framed"]);
  await button(page, "Embed").click();
  const snippet = page.getByRole("textbox", { name: "Snippet" });
  await eventually(async () => assert.match(await snippet.inputValue(), /^<iframe/));
  const host = join(newFolder("host"), "host.html");
  writeFileSync(host, `<!doctype html><meta charset="utf-8">${await snippet.inputValue()}`);
  await page.goto(pathToFileURL(host).href);
  await shows(() => page.frameLocator("iframe").locator(".log-line .text").allTextContents(), ["framed"]);
}, { startsBlank: true, reducedMotion: "reduce" });
