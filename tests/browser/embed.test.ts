// The <tick-scope> element, on pages of another origin than the package's.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { transformSync } from "esbuild";
import type { Locator, Page } from "playwright-core";
import { encodeLink } from "../../www/link.ts";
import { repository } from "../../xtask/js/static-server.ts";
import { codeOf, documented, embedAt, frameOf, logOf, packageUrl, retype, serve, siteTest, writeSite } from "../sites/index.ts";
import { eventually } from "./harness/index.ts";
import { log, shows } from "./playground.ts";

const folder = writeSite("embeds", { "patrol.sqf": 'hint "patrol";', "broken.json": '{\n"version": 1, "fpz": 2 }' });
const site = await serve({ root: folder });
const loader = `<script src="${packageUrl}pkg/embed.js"></script>`;
const gap = '<div style="height: 3000px"></div>';
const endless = "while {true} do { sleep 0.1 };";

async function open(page: Page, body: string, head = loader): Promise<Locator> {
  writeFileSync(join(folder, "index.html"), `<!doctype html><meta charset="utf-8">${head}<body>${body}`);
  await page.goto(site);
  return page.locator("tick-scope").first();
}

/** `null` removes an attribute. */
function set(embed: Locator, attributes: Record<string, string | null>): Promise<void> {
  return embed.evaluate((element, entries) => {
    for (const [name, value] of entries) {
      if (value === null) element.removeAttribute(name);
      else element.setAttribute(name, value);
    }
  }, Object.entries(attributes));
}

async function paints(page: Page, count: number): Promise<void> {
  for (let paint = 0; paint < count; paint++) await page.evaluate(() => new Promise(requestAnimationFrame));
}

void test("the loader is at most 3 KB gzipped", () => {
  const built = readFileSync(join(repository, "pkg/embed.js"), "utf8");
  // A development build is left readable.
  const shipped = built.trim().includes("\n  ") ? transformSync(built, { minify: true }).code : built;
  assert.ok(gzipSync(shipped).length <= 3000, `${gzipSync(shipped).length} bytes`);
});

siteTest("it loads in view, rests out of view, survives a move and ends with its removal", async (page) => {
  const fetched: string[] = [];
  page.on("request", (request) => void fetched.push(request.url()));
  const embed = await open(page, `${gap}<tick-scope autoplay>${endless}</tick-scope><main></main>`);
  await paints(page, 5);
  assert.deepEqual(fetched.filter((url) => url.startsWith(packageUrl)), [`${packageUrl}pkg/embed.js`]);

  await embedAt(page, 0);
  await eventually(async () => assert.ok((await frameOf(embed)) > 5));
  const [worker] = page.workers();
  assert.ok(worker);
  await worker.evaluate(() => addEventListener("message", () => performance.mark("message")));
  const messages = () => worker.evaluate(() => performance.getEntriesByName("message").length);
  await page.evaluate(() => scrollTo(0, 0));
  await eventually(async () => {
    const before = [await messages(), await frameOf(embed)];
    await paints(page, 30);
    assert.deepEqual([await messages(), await frameOf(embed)], before);
  });

  const rested = await frameOf(embed);
  await embed.evaluate((element) => document.querySelector("main")?.append(element));
  await embedAt(page, 0);
  await eventually(async () => assert.ok((await frameOf(embed)) > rested));
  assert.deepEqual(page.workers(), [worker]);

  const element = await embed.elementHandle();
  await element.evaluate((removed) => removed.remove());
  await eventually(() => assert.equal(page.workers().length, 0));
  const session = await page.context().newCDPSession(page);
  for (const expression of ["window", "document"]) {
    const { result } = await session.send("Runtime.evaluate", { expression });
    const { listeners } = await session.send("DOMDebugger.getEventListeners", { objectId: result.objectId ?? "" });
    const ours = ["pagehide", "visibilitychange", "selectionchange", "resize", "scroll", "storage", "hashchange", "keydown"];
    assert.deepEqual(listeners.map(({ type }) => type).filter((type) => ours.includes(type)), []);
  }
  await element.evaluate((removed) => document.body.prepend(removed));
  await embedAt(page, 0);
  await eventually(async () => assert.ok((await frameOf(embed)) > 5));
});

siteTest("out of view the worker stops a long replay, and goes on once it is back", async (page) => {
  const scenario = { version: 1, frames: 1_000_000, files: { "init.sqf": "n = 0; while {true} do { n = n + 1 };" } };
  const link = await encodeLink(JSON.stringify({ link: 1, frame: scenario.frames, scenario }));
  const embed = await open(page, `<tick-scope link="${link}"></tick-scope>${gap}`);
  await embed.getByText("Replaying").waitFor();
  const [worker] = page.workers();
  assert.ok(worker);
  // A worker asks for each slice of work by a message to itself.
  await worker.evaluate(() => {
    const post = Reflect.get(MessagePort.prototype, "postMessage") as (this: MessagePort, message: unknown) => void;
    MessagePort.prototype.postMessage = function (this: MessagePort, message: unknown) {
      performance.mark("slice");
      post.call(this, message);
    };
  });
  const slices = () => worker.evaluate(() => performance.getEntriesByName("slice").length);
  const isWorking = async () => {
    const before = await slices();
    await paints(page, 30);
    return (await slices()) > before;
  };
  await shows(isWorking, true);
  await page.evaluate(() => scrollTo(0, 2000));
  await shows(isWorking, false);
  await embedAt(page, 0);
  await shows(isWorking, true);
});

siteTest("each way of writing a script inside it opens, and a change of content takes effect", async (page) => {
  const embed = await open(page, "<tick-scope>\n    if (1 < 2 && true) then {\n      hint 'bare' };\n  </tick-scope>");
  await shows(() => codeOf(embed), ["if (1 < 2 && true) then {", "  hint 'bare' };", ""]);
  const write = (html: string) =>
    embed.evaluate((element, content) => {
      element.replaceChildren(...new DOMParser().parseFromString(`<body>${content}`, "text/html").body.childNodes);
    }, html);
  await write("<pre><button>Copy</button><code>hint '&lt;i&gt;&amp;';</code></pre>");
  await shows(() => logOf(embed), ["<i>&"]);
  await write('<script type="text/plain" data-file="a.sqf">hint "<b>&amp;";</script>');
  await shows(() => logOf(embed), ["<b>&amp;"]);
  await write('<pre><code class="language-zs">global script A { void run() { Trace(7); } }</code></pre>');
  await embed.getByRole("tab", { name: "main.zs" }).waitFor();
  await embed.locator(".zquest").waitFor();
  await write("if (a<b) then { c>d };");
  await embed.getByRole("alert").getByText("read part of its script as the tag").waitFor();
});

siteTest("attributes take effect later, and options keep the reader's edits", async (page) => {
  const embed = await open(page, '<tick-scope src="patrol.sqf"></tick-scope>');
  await shows(() => logOf(embed), ["patrol"]);
  await retype(embed, "sleep 0.5; hint str diag_frameNo;");
  await set(embed, { fps: "fast" });
  await embed.getByRole("alert").getByText('fps="fast": it must be a number from 1 to 1000.').waitFor();
  await set(embed, { fps: "10", readonly: "", theme: "dark" });
  await embed.locator(".cm-content[aria-readonly=true]").waitFor();
  assert.equal(await frameOf(embed), 1);
  await set(embed, { autoplay: "" });
  await shows(() => logOf(embed), ["6"]);
  assert.equal(await embed.locator(".source").evaluate((pane) => getComputedStyle(pane).backgroundColor), "rgb(24, 27, 33)");
  await set(embed, { view: "hordes" });
  await embed.locator(".hordes").waitFor();

  // A paused canvas has no other reason to be painted again.
  await set(embed, { autoplay: null, src: null, example: "three-waves" });
  await embed.getByText("Horde 1", { exact: true }).waitFor();
  const picture = () => embed.locator(".map-surface canvas").first().evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  await paints(page, 10);
  const dark = await picture();
  await set(embed, { theme: "light" });
  await eventually(async () => assert.ok((await picture()) !== dark));
});

siteTest("a fault is told in place, and goes once it is mended", async (page) => {
  const embed = await open(page, "<tick-scope></tick-scope>");
  const faults: [Record<string, string>, RegExp][] = [
    [{ example: "late-slep" }, /no example “late-slep”; the nearest is “late-sleep”/],
    [{ example: "<img src=x>" }, /no example “<img src=x>”/],
    [{ src: "missing.sqf" }, /src="missing.sqf": the server gave status 404/],
    [{ src: "broken.json" }, /line 2, column \d+.*fpz/],
    [{ src: "index.html" }, /neither a scenario nor a script/],
    [{ link: "link=1.500.H4sI" }, /cut off/],
    [{ example: "race", src: "patrol.sqf" }, /both example and src/],
    [{ example: "race", view: "zquest" }, /another game/],
    [{ view: "map" }, /“scheduler”, “zquest” or “hordes”/],
    [{ theme: "blue" }, /“light”, “dark” or “auto”/],
    [{ playground: "javascript:void 0" }, /address of a page/],
  ];
  const cleared = { example: null, src: null, link: null, view: null, theme: null, playground: null };
  for (const [attributes, message] of faults) {
    await set(embed, { ...cleared, ...attributes });
    await embed.getByRole("alert").getByText(message).waitFor();
  }
  await set(embed, { ...cleared, src: "patrol.sqf" });
  await shows(() => logOf(embed), ["patrol"]);
}, { expectedErrors: /missing\.sqf/ });

siteTest("a package that is served without CORS says so", async (page) => {
  const closed = await serve({});
  const embed = await open(page, "<tick-scope><pre>sleep 1;</pre></tick-scope>", `<script src="${closed}pkg/embed.js"></script>`);
  await embed.getByRole("alert").getByText("must be served with CORS").waitFor();
  assert.ok(await embed.locator("pre").isVisible());
}, { expectedErrors: /app-\w+\.js/ });

siteTest("Open in playground carries the edits, whose link embeds too, and Reset drops them", async (page) => {
  const embed = await open(page, "<tick-scope>hint 'first';</tick-scope>");
  await retype(embed, "hint 'edited';");
  await shows(() => logOf(embed), ["edited"]);
  const opened = page.context().waitForEvent("page");
  await embed.getByRole("link", { name: "Open in playground" }).click();
  const playground = await opened;
  await shows(() => log(playground), ["edited"]);
  assert.ok(playground.url().startsWith(packageUrl));
  await playground.close();

  const link = await embed.getByRole("link", { name: "Open in playground" }).getAttribute("href");
  await embed.getByRole("button", { name: "Reset" }).click();
  await shows(() => logOf(embed), ["first"]);
  await set(embed, { link });
  await shows(() => logOf(embed), ["edited"]);
});

siteTest("it leaves the page's layout, styles, focus, scroll and storage alone", async (page) => {
  const placeholder = documented("Plain HTML").find(({ path }) => !path)?.text;
  const loud = "* { --text: red; --panel: red; color: red; font: italic 30px serif; letter-spacing: 3px; text-transform: uppercase }";
  const watchShifts = `<script>new PerformanceObserver(() => performance.mark("after " + document.querySelector("p").offsetTop))
    .observe({ type: "layout-shift" }); addEventListener("DOMContentLoaded", () => document.querySelector("input").focus())</script>`;
  const embed = await open(
    page,
    `<input><tick-scope example="three-waves" autoplay></tick-scope><p class="button">After</p>${gap}
     <script>performance.mark("after " + document.querySelector("p").offsetTop)</script>`,
    `<style>${placeholder}${loud}</style>${watchShifts}<script type="module" src="${packageUrl}pkg/embed.js"></script>`,
  );
  await eventually(async () => assert.ok((await frameOf(embed)) > 20));
  const state = await page.evaluate(() => {
    const after = document.querySelector("p") as HTMLElement;
    const places = new Set([...performance.getEntriesByType("mark").map(({ name }) => name), `after ${after.offsetTop}`]);
    return [places.size, getComputedStyle(after).display, document.activeElement?.localName, scrollY];
  });
  assert.deepEqual(state, [1, "block", "input", 0]);
  const look = await embed.locator(".clock b").evaluate((element) => {
    const { color, fontSize, fontStyle, letterSpacing, textTransform } = getComputedStyle(element);
    return [color, fontSize, fontStyle, letterSpacing, textTransform];
  });
  assert.deepEqual(look, ["rgb(27, 32, 41)", "12px", "normal", "normal", "none"]);

  await embed.locator(".map-surface").hover();
  await page.mouse.wheel(0, 100);
  await eventually(async () => assert.ok((await page.evaluate(() => scrollY)) > 0));
  await retype(embed, "hint 'mine';");
  await shows(() => logOf(embed), ["mine"]);
  assert.equal(await page.evaluate(() => localStorage.length + sessionStorage.length), 0);
  assert.deepEqual(await page.evaluate(() => indexedDB.databases()), []);
});

for (const width of [360, 716]) {
  siteTest(`every view fits a window of ${width} px`, async (page) => {
    const embed = await open(page, "<tick-scope></tick-scope>");
    for (const [view, stage] of Object.entries({ scheduler: ".arma", zquest: ".zquest", hordes: ".hordes" })) {
      await set(embed, { view });
      await embed.locator(stage).waitFor();
      const overflowing = await embed.locator(`.embed, .root, .transport, .pane, ${stage}`).evaluateAll((parts: Element[]) =>
        parts.filter((part) => part.scrollWidth > part.clientWidth || part.clientHeight < 60).map((part) => part.className),
      );
      assert.deepEqual(overflowing, [], view);
    }
  }, { viewport: { width, height: 900 } });
}
