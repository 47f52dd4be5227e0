// Builds the examples of docs/embedding.md with the real tools, and reads the sites that they make.

import assert from "node:assert/strict";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { codeOf, documentedFiles, embedAt, frameOf, logOf, serve, siteTest, writeSite } from "../sites/index.ts";
import { attempt, mdbook, sphinx } from "../sites/tools.ts";
import { eventually, screenshot } from "./harness/index.ts";
import { shows } from "./playground.ts";

const book = writeSite("mdbook", {
  ...documentedFiles("mdBook"),
  "book.toml": '[book]\ntitle = "Scripting"\n',
  "src/SUMMARY.md": "- [Sleeping](sleep.md)\n- [Later](later.md)\n",
  "src/later.md": "# Later\n",
});
assert.equal(attempt([mdbook(), "build", book]), undefined);

const manualFiles = documentedFiles("Sphinx");
const manual = writeSite("sphinx", {
  ...manualFiles,
  "conf.py": `${manualFiles["conf.py"]}html_theme_options = {"navigation_with_keys": True}\n`,
  "index.rst": "Scripting\n=========\n\n.. toctree::\n\n   sleep\n   later\n",
  "later.rst": "Later\n=====\n",
});
assert.equal(attempt([sphinx(), "--fail-on-warning", manual, join(manual, "_build")]), undefined);

const bookUrl = await serve({ root: join(book, "book") });
const manualUrl = await serve({ root: join(manual, "_build") });
const plainUrl = await serve({
  root: writeSite("plain", documentedFiles("Plain HTML", "An iframe", "CORS and a Content-Security-Policy")),
});

/** Both sites have a written script, a read-only example and a file, in that order. */
async function readSite(page: Page, site: string, stage: string): Promise<void> {
  const downloads: string[] = [];
  page.on("request", (request) => void (/\/pkg\//.test(request.url()) && downloads.push(request.url())));
  await page.goto(`${site}sleep.html`);
  const written = await embedAt(page, 0);
  await shows(() => logOf(written), ["Woke in frame 11"]);
  await screenshot(page, `embed with ${stage}`);
  const example = await embedAt(page, 1);
  await example.locator(stage).waitFor();
  await example.locator(".cm-content[aria-readonly=true]").waitFor();
  const fetched = await embedAt(page, 2);
  await shows(() => logOf(fetched), ["Hello from a file"]);
  assert.equal(downloads.filter((url) => url.endsWith(".wasm")).length, 1);
  assert.deepEqual(downloads, [...new Set(downloads)]);

  await embedAt(page, 1);
  const first = await frameOf(example);
  await example.getByRole("button", { name: "Next frame" }).click();
  await shows(() => frameOf(example), first + 1);
  await page.keyboard.press("ArrowRight");
  await shows(() => frameOf(example), first + 2);

  await embedAt(page, 2);
  await fetched.locator(".cm-content").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("// sees?");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("!");
  await shows(() => codeOf(fetched), ["// sees!?"]);
  assert.equal(page.url(), `${site}sleep.html`);

  // The site's own keys are live, and work again once the focus has left.
  await page.getByRole("heading", { name: "Sleeping" }).click({ position: { x: 400, y: 10 } });
  await page.keyboard.press("ArrowRight");
  await page.waitForURL(`${site}later.html`);
}

siteTest("an mdBook site runs its embeds and keeps its keys", (page) => readSite(page, bookUrl, ".zquest"));
siteTest("a Sphinx site runs its embeds and keeps its keys", (page) => readSite(page, manualUrl, ".hordes"));

siteTest("an embed follows the book's theme switch", async (page) => {
  await page.goto(`${bookUrl}sleep.html`);
  const pane = (await embedAt(page, 0)).locator(".source");
  const background = () => pane.evaluate((element) => getComputedStyle(element).backgroundColor);
  await shows(background, "rgb(255, 255, 255)");
  await page.getByRole("button", { name: "Change theme" }).click();
  await page.getByRole("menuitem", { name: "Navy" }).click();
  await shows(background, "rgb(24, 27, 33)");
});

siteTest("the plain page runs an example and two written files", async (page) => {
  await page.goto(plainUrl);
  await (await embedAt(page, 0)).getByText("A half-second sleep takes a second").waitFor();
  const written = await embedAt(page, 1);
  await shows(() => logOf(written), ["<b>frame 12</b>"]);
});

siteTest("the documented policy is enough, with the loader as a module", async (page) => {
  await page.goto(`${plainUrl}strict.html`);
  const embed = await embedAt(page, 0);
  await shows(() => logOf(embed), ["Allowed"]);
});

siteTest("the iframe plays, dark and read-only, and may reach no other origin", async (page) => {
  await page.goto(`${plainUrl}framed.html`);
  const embed = page.frameLocator("iframe").locator("tick-scope");
  await embed.locator(".cm-content[aria-readonly=true]").waitFor();
  const first = await frameOf(embed);
  await eventually(async () => assert.ok((await frameOf(embed)) > first));
  assert.equal(await embed.locator(".source").evaluate((pane) => getComputedStyle(pane).backgroundColor), "rgb(24, 27, 33)");
  const blocked = embed.evaluate((element, url) => {
    element.removeAttribute("link");
    element.setAttribute("src", url);
    return new Promise((resolve) => document.addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective)));
  }, `${bookUrl}greet.sqf`);
  assert.equal(await blocked, "connect-src");
}, { expectedErrors: /greet\.sqf/ });
