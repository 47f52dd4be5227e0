// Share and Embed, and what happens at the other end.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import type { Locator, Page } from "playwright-core";
import type { Scenario } from "../../www/index.ts";
import { decodeLink, encodeLink } from "../../www/link.ts";
import { repository, startServer } from "../../xtask/js/static-server.ts";
import { output } from "../install/consumer.ts";
import { eventually, pageTest } from "./harness/index.ts";
import { fixture, follow, inFreshProfile, linkTo, share, traceOf } from "./links.ts";
import { drop, fileOnDisk, onDisk } from "./mission.ts";
import { button, code, frame, log, runInConsole, seek, shows, typeScript } from "./playground.ts";

const still = { reducedMotion: "reduce" } as const;
const clock = async (page: Page) => (await page.locator(".clock > *").allTextContents()).join(", ");
const alert = (page: Page, text: string) => page.getByRole("alert").getByText(text).waitFor();
const says = (text: string) => ({ files: { "init.sqf": `hint "${text}";` } });

async function saved(page: Page, control: Locator): Promise<[string, Buffer]> {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return [download.suggestedFilename(), readFileSync(await download.path())];
}

/** A script that gzip cannot shrink much. */
function noisy(lines: number): string {
  const line = (_: unknown, index: number) => `// ${createHash("sha512").update(String(index)).digest("hex")}\n`;
  return `hint "noisy"; sleep 9;\n${Array.from({ length: lines }, line).join("")}`;
}

pageTest("a link gives the same trace and playhead in a fresh profile", async (page) => {
  await typeScript(page, `for "_i" from 1 to 3 do { _i spawn { while {true} do { hint str random 9; sleep 0.03 } } };`);
  await seek(page, 4);
  await runInConsole(page, `systemChat "Grüße 😀"`);
  await shows(() => frame(page), 5);
  await seek(page, 9);
  await button(page, "Next turn").click();
  await eventually(async () => assert.match(await clock(page), /turn 1\//));
  await button(page, "Timeline").click();
  const seen = async (page: Page) => {
    const [, trace] = await saved(page, button(page, "Export trace"));
    return { trace: trace.toString(), log: await log(page), code: await code(page).innerText() };
  };
  const [place, original] = [await clock(page), await seen(page)];
  assert.ok(original.log.includes("Grüße 😀"));

  const link = await share(page);
  await page.getByText("Copied to the clipboard").waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), link);
  await inFreshProfile(page, link, async (fresh) => {
    await shows(() => clock(fresh), place);
    await button(fresh, "Play").waitFor();
    assert.deepEqual(await seen(fresh), original);
  });
}, { ...still, permissions: ["clipboard-read", "clipboard-write"] });

pageTest("sharing pauses, and where the clipboard is refused the link is selected", async (page) => {
  await button(page, "Pause").waitFor();
  await eventually(async () => assert.ok((await frame(page)) > 1));
  const link = await share(page);
  await page.getByText("would not copy it").waitFor();
  const selected = (field: HTMLTextAreaElement) => field.value.slice(field.selectionStart, field.selectionEnd);
  await shows(() => page.locator("textarea:focus").evaluate(selected), link);
  await shows(() => frame(page), (JSON.parse(await decodeLink(link)) as { frame: number }).frame);
  await button(page, "Play").waitFor();
}, { prepare: (page) => page.addInitScript(`delete Navigator.prototype.clipboard`) });

for (const file of readdirSync(new URL("../fixtures/links", import.meta.url)).filter((name) => name.endsWith(".link"))) {
  pageTest(`the stored link ${file} opens as it always has`, async (page) => {
    const fragment = fixture(`links/${file}`).trim();
    const expected = JSON.parse(fixture(`links/${file.replace(".link", ".json")}`)) as Record<string, unknown>;
    await follow(page, fragment);
    await page.getByRole("heading", { name: String(expected.title) }).waitFor();
    await page.getByRole("button", { name: String(expected.view), pressed: true }).waitFor();
    await shows(() => clock(page), expected.clock);
    // What the page understood, and not only what the link says.
    const { scenario } = JSON.parse(await decodeLink(await share(page))) as { scenario: Scenario };
    assert.deepEqual(await traceOf(scenario), expected.trace);
  }, still);
}

pageTest("a link spares the draft, and after an edit a reload gives the edit", async (page) => {
  await typeScript(page, `hint "mine";`);
  await follow(page, `${await linkTo(says("theirs"))}).`);
  await shows(() => log(page), ["theirs"]);
  await page.reload();
  await shows(() => log(page), ["theirs"]);

  await typeScript(page, `hint "edited";`);
  await page.reload();
  await shows(() => log(page), ["edited"]);
  await page.goBack();
  await shows(() => log(page), ["theirs"]);
  await button(page, "Examples").click();
  await page.getByRole("button", { name: `hint "edited"` }).waitFor();
  await page.getByRole("button", { name: `hint "mine"` }).click();
  await shows(() => log(page), ["mine"]);
  assert.equal(new URL(page.url()).hash, "");
}, still);

pageTest("the single file opens a link from disk, and gives it up at the first edit", async (page) => {
  output(repository, [process.execPath, "--import", "./xtask/js/typescript.js", "xtask/js/dist.ts"]);
  const address = pathToFileURL(join(repository, "target/tickscope.html")).href;
  await page.goto(`${address}#${await linkTo(says("theirs"))}`);
  await shows(() => log(page), ["theirs"]);
  await typeScript(page, `hint "edited";`);
  await shows(() => Promise.resolve(page.url()), address);
  await page.reload();
  await shows(() => log(page), ["edited"]);
  assert.ok((await share(page)).startsWith(`${address}#link=`));
}, still);

pageTest("each bad link gets its own message and loses nothing", async (page) => {
  await typeScript(page, `hint "mine";`);
  const good = await linkTo(says("theirs"));
  for (const [fragment, message] of [
    [good.slice(0, -9), "was cut off"],
    [`${good.slice(0, -12)}000000000000`, "some of it changed on the way"],
    [good.replace("link=1", "link=2"), "made by a newer Tickscope"],
    [await linkTo({ ...says("theirs"), fps: 0 }), "what it holds is damaged (fps"],
    [await encodeLink(`{"link":1,"scenario":{"version":2}}`), "made by a newer Tickscope"],
    ["example=late-slep", "the nearest is late-sleep"],
  ] as const) {
    await follow(page, fragment);
    await alert(page, message);
    assert.equal(await code(page).innerText(), `hint "mine";`);
  }
  await page.reload();
  await alert(page, "there is no example");
  await shows(() => log(page), ["mine"]);
  await follow(page, "example=trailing-marker");
  await page.getByRole("heading", { name: "A marker that trails the Hero" }).waitFor();
}, still);

pageTest("a link's names, title and log stay text", async (page) => {
  const markup = `<img src=x onerror=alert(1)>`;
  const path = `../${markup}.sqf`;
  await follow(page, await linkTo({ files: { [path]: `scriptName "${markup}"; hint "${markup}";` } }, { title: `../${markup}` }));
  await shows(() => log(page), [markup]);
  await page.getByRole("heading", { name: markup }).waitFor();
  await page.getByRole("tab", { name: `${markup}.sqf` }).waitFor();
  await button(page, "Embed").click();
  await page.getByRole("combobox", { name: "Form" }).selectOption({ index: 1 });
  await eventually(async () => assert.match(await snippet(page), /data-file="&lt;img/));
  await page.keyboard.press("Escape");
  await button(page, "Files").click();
  const [, zip] = await saved(page, page.getByRole("button", { name: /^Download/ }));
  assert.deepEqual(Object.keys(unzipSync(zip)).filter((name) => name.includes("..")), []);
  assert.equal(await page.locator("img").count(), 0);
}, still);

pageTest("a long link is flagged, and a project too large for one travels as a file", async (page) => {
  await follow(page, await linkTo({ files: { "init.sqf": noisy(40) } }));
  await shows(() => log(page), ["noisy"]);
  await share(page);
  await page.getByText("some chats cut a message at 2,000").waitFor();
  await page.keyboard.press("Escape");

  await follow(page, await linkTo({ files: { "init.sqf": noisy(1000) } }, { title: "Large", frame: 7 }));
  await shows(() => frame(page), 7);
  await button(page, "Share").click();
  await page.getByText("too large for a link").waitFor();
  const [name, contents] = await saved(page, button(page, "Save as a file"));
  assert.equal(name, "Large.tickscope.json");
  await inFreshProfile(page, page.url().replace(/#.*/, ""), async (fresh) => {
    await drop(fresh, fileOnDisk(name, contents));
    await fresh.getByRole("heading", { name: "Large" }).waitFor();
    await shows(async () => [await frame(fresh), await log(fresh)], [7, ["noisy"]]);
  });
}, still);

const snippet = (page: Page) => page.getByRole("textbox", { name: "Snippet" }).inputValue();

pageTest("each form of snippet runs in another site's page", async (page) => {
  const text = `a < b && "c"`;
  await typeScript(page, `hint '${text}';\n\nsleep 9;`);
  await seek(page, 6);
  const runs = async (form: RegExp, at: number) => {
    await eventually(async () => assert.match(await snippet(page), form));
    const html = await snippet(page);
    // The snippet names the playground's own server, so it is the other site that the test makes.
    const site = await startServer({ root: onDisk("site", { "index.html": `<!doctype html><meta charset="utf-8">${html}` }) });
    const other = await page.context().newPage();
    try {
      await other.route(`${new URL(page.url()).origin}/**`, async (route) => {
        // An iframe must work from a host that sends no CORS header.
        if (html.startsWith("<iframe")) return route.continue();
        const response = await route.fetch();
        await route.fulfill({ response, headers: { ...response.headers(), "access-control-allow-origin": "*" } });
      });
      await other.goto(site.url);
      const embed = html.startsWith("<iframe") ? other.frameLocator("iframe") : other;
      await shows(() => embed.locator(".log-line .text").allTextContents(), [text]);
      await shows(() => embed.locator(".frame-number").innerText(), String(at));
    } finally {
      await other.close();
      site.close();
    }
  };
  await button(page, "Embed").click();
  await runs(/^<iframe .*embed\.html#link=1/, 1);
  await page.getByRole("combobox", { name: "Form" }).selectOption({ index: 1 });
  await page.getByRole("combobox", { name: "Theme" }).selectOption("Dark");
  await page.getByRole("checkbox", { name: "Read-only" }).check();
  await runs(/<tick-scope speed="[^"]+" theme="dark" readonly>\s+<script type="text\/plain" data-file="init.sqf">/, 1);
  await page.getByRole("checkbox", { name: "Start at frame 6" }).check();
  await runs(/<tick-scope .*link="link=1/, 6);
  await page.getByRole("combobox", { name: "Form" }).selectOption({ index: 0 });
  await runs(/^<iframe .*embed\.html\?theme=dark&amp;readonly#link=1/, 6);
}, still);

pageTest("the masthead fits at every width", async (page) => {
  for (const width of [360, 540, 860, 1240]) {
    await page.setViewportSize({ width, height: 800 });
    await button(page, "Share").waitFor();
    const boxes = await page.locator(".masthead nav > button").evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON() as DOMRect));
    assert.equal(new Set(boxes.map(({ top }) => top)).size, 1, `one row at ${width}`);
    assert.ok(boxes.every(({ left, right }) => left >= 0 && right <= width), `inside ${width}`);
  }
}, still);
