// What `cargo xtask dist` writes: the site under a sub-path, and the single file from disk.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import { parse } from "parse5";
import type { Page } from "playwright-core";
import { hashedName, isHashed } from "../../xtask/js/hashed.ts";
import { directivesOf, elementsOf, isPolicy } from "../../xtask/js/html.ts";
import { repository, startServer, type StaticServer } from "../../xtask/js/static-server.ts";
import { newFolder, output } from "../install/consumer.ts";
import { eventually, pageTest, screenshot } from "./harness/index.ts";
import { drop, fileOnDisk, mission, zipped } from "./mission.ts";
import { button, frame, log, shows, typeScript } from "./playground.ts";

type Lesson = { name: string; files: Record<string, string> };

const site = join(repository, "dist");
const lessons = JSON.parse(readFileSync(join(repository, "pkg/lessons.json"), "utf8")) as Lesson[];
// Alone in its folder, so that it can lean on no neighbour.
const single = join(newFolder("disk"), "tickscope.html");

output(repository, [process.execPath, "--import", "./xtask/js/typescript.js", "xtask/js/dist.ts"]);
writeFileSync(single, readFileSync(join(repository, "target/tickscope.html")));

test("but for the pages and the embed's loader, each file of the site is named after its content", () => {
  const paths = readdirSync(site, { recursive: true, encoding: "utf8" }).filter((path) => path.includes("."));
  assert.deepEqual(paths.filter((path) => !isHashed(path)).sort(), ["embed.html", "index.html", join("pkg", "embed.js")]);
  const hashed = paths.filter(isHashed);
  const plain = (path: string) => path.replace(/-\w+(?=\.\w+$)/, "");
  assert.deepEqual(hashed.map((path) => hashedName(plain(path), readFileSync(join(site, path)))), hashed);
  assert.equal(new Set(hashed.map(plain)).size, hashed.length, "a file of an earlier build is left");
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

/** Each view, tool and lesson, and the ways in and out for files. */
async function useEverything(page: Page): Promise<void> {
  for (const [view, stage] of [["ZQuest frame", ".zquest"], ["Hordes", ".hordes"], ["Arma scheduler", ".figures"]] as const) {
    await button(page, view).click();
    await page.locator(stage).first().waitFor();
  }
  await typeScript(page, "[] spawn { 60 call TS_fnc_work; loot = count getPos player };\nsleep 1;\nhint str loot;");
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    await shows(() => tab.getAttribute("aria-selected"), "true");
  }
  for (const drawer of ["Timeline", "Compare", "Sweep"]) {
    await button(page, drawer).click();
    await page.getByRole("region", { name: drawer }).first().waitFor();
  }
  await button(page, "Run sweep").click();
  await page.getByRole("region", { name: "Sweep" }).getByText(/It breaks below \d+ FPS/).waitFor();
  for (const name of ["Hunt", "Run hunt"]) await button(page, name).click();
  await page.getByRole("region", { name: "Sweep" }).getByText(/^Found 1 break/).waitFor();
  await page.getByRole("tab", { name: /^Log/ }).click();

  await drop(page, fileOnDisk("patrol.zip", zipped(mission)));
  await shows(() => log(page), ["Grüße"]);
  await button(page, "Files").click();
  const entry = page.getByRole("button", { name: /^Download/ });
  const [download] = await Promise.all([page.waitForEvent("download"), entry.click()]);
  assert.ok("patrol/init.sqf" in unzipSync(readFileSync(await download.path())));

  assert.ok(lessons.length > 0);
  for (const { name, files } of lessons) {
    await page.evaluate((name) => (location.hash = `lesson=${name}`), name.replace(/^\d+-/, ""));
    const title = /^# (.*)/.exec(files["lesson.md"] ?? "")?.[1]?.replaceAll("`", "");
    await page.locator(".lesson").getByRole("heading", { name: title ?? "no title" }).waitFor();
  }
}

/** The body gets dist/ under a sub-path, and may ask for nothing outside it. */
function distTest(name: string, body: (page: Page, server: StaticServer) => Promise<void>, failures = /^$/): void {
  const run = async (page: Page) => {
    const server = await startServer({ root: site, base: "/a/project/" });
    const strays: string[] = [];
    page.on("request", (request) => void (request.url().startsWith(server.url) || strays.push(request.url())));
    await body(page, server).finally(() => server.close());
    assert.deepEqual(strays.filter((url) => url.startsWith("http")), []);
  };
  const expectedErrors = { test: (fault: string) => fault.startsWith("another origin: ") || failures.test(fault) };
  pageTest(name, run, { startsBlank: true, expectedErrors });
}

distTest("once the page has opened, everything works with the server stopped", async (page, server) => {
  await page.goto(server.url);
  await eventually(async () => assert.ok((await frame(page)) > 0));
  server.close();
  await useEverything(page);
});

distTest("once an embed has opened, it and later ones work with the server stopped", async (page, server) => {
  await page.goto(`${server.url}embed.html?example=late-sleep&autoplay`);
  await eventually(async () => assert.ok((await frame(page)) > 0));
  server.close();
  await typeScript(page, "hint str count getPos player;");
  await shows(() => log(page), ["3"]);
  await page.evaluate(() => {
    const embed = document.createElement("tick-scope");
    embed.setAttribute("example", "three-waves");
    document.body.replaceChildren(embed);
  });
  await page.locator(".hordes").waitFor();
});

distTest("a first view shows before any script, and its bar fills as the wasm arrives", async (page, server) => {
  const holdBack = async (files: string) => {
    let release!: () => void;
    const released = new Promise<void>((resolve) => (release = resolve));
    await page.route(files, (route) => released.then(() => route.continue()));
    return release;
  };
  const [releaseLoader, releaseApp] = [await holdBack("**/main-*.js"), await holdBack("**/app-*.js")];
  await page.goto(server.url, { waitUntil: "commit" });
  await page.getByRole("heading", { name: "When does my script run" }).waitFor();
  await page.getByText("needs JavaScript").waitFor();
  releaseLoader();
  await shows(() => page.locator("progress").evaluate((bar: HTMLProgressElement) => bar.position), 1);
  assert.ok(await page.getByText("needs JavaScript").isHidden());
  await screenshot(page, "first view");
  releaseApp();
  await eventually(async () => assert.ok((await frame(page)) > 0));
  assert.equal(await page.locator(".first-view").count(), 0);
});

distTest(
  "a page whose build is replaced while it loads asks for a reload, which works",
  async (page, server) => {
    await page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }), { times: 1 });
    await page.goto(server.url);
    await page.getByRole("alert").getByText(/Reload the page.*status 404/).waitFor();
    await page.reload();
    await eventually(async () => assert.ok((await frame(page)) > 0));
  },
  /404/,
);

pageTest("the single file works from disk, with the network refused", async (page) => {
  const address = pathToFileURL(single).href;
  await page.goto("about:blank");
  await page.context().setOffline(true);
  const requests = new Set<string>();
  page.on("request", (request) => requests.add(request.url().replace(/#.*/, "")));
  await page.goto(address);
  await typeScript(page, "kept = 5; hint str kept;");
  await shows(() => log(page), ["5"]);
  await page.reload();
  await page.locator(".cm-content").getByText("kept = 5").waitFor();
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
