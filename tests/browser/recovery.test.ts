// A worker that runs out of memory or dies is replaced, and the page says why.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { failureReason } from "../../www/failure.ts";
import { embedAt, logOf, packageUrl, retype, serve, siteTest, writeSite } from "../sites/index.ts";
import { eventually, pageTest } from "./harness/index.ts";
import { button, code, log, shows, typeScript } from "./playground.ts";

/** Asks for 72 MB at once, which is within the limits on scripts. */
const greedy = "big = []; big resize 9e6;";
const memorySection = 5;
/** One memory with a maximum, and that maximum: 1,024 pages, or 64 MB. */
const [oneCapped, cap] = [[1, 1], [0x80, 0x08]];

/** Gives the module's memory a maximum, as a browser that is short of memory would. */
function withCappedMemory(wasm: Buffer): Buffer {
  for (let at = 8; at < wasm.length; ) {
    let [size, body] = [0, at + 1];
    for (let shift = 0, byte = 0x80; byte & 0x80; shift += 7) {
      byte = wasm.readUInt8(body++);
      size |= (byte & 0x7f) << shift;
    }
    if (wasm[at] === memorySection) {
      assert.deepEqual([...wasm.subarray(body, body + 2)], [1, 0], "one memory with no maximum");
      const section = [...oneCapped, ...wasm.subarray(body + 2, body + size), ...cap];
      return Buffer.concat([wasm.subarray(0, at + 1), Buffer.from([section.length, ...section]), wasm.subarray(body + size)]);
    }
    at = body + size;
  }
  return wasm;
}

const capMemory = (page: Page) =>
  page.route(/\.wasm(\?|$)/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: withCappedMemory(await response.body()) });
  });
const scarce = { prepare: capMemory };

pageTest(
  "running out of memory is named, tried once more and mended by an edit, in a run and in a sweep",
  async (page) => {
    await typeScript(page, greedy);
    await page.getByRole("alert").getByText("stopped again: it ran out of memory. Your text is kept").waitFor();
    assert.ok((await code(page).innerText()).startsWith(greedy));

    await button(page, "Sweep").click();
    await button(page, "Run sweep").click();
    await page.getByText("Cannot sweep: it ran out of memory.").waitFor();

    await typeScript(page, 'hint "modest";');
    await shows(() => log(page), ["modest"]);
    await button(page, "Run sweep").click();
    await page.getByText("Nothing breaks at any frame rate").waitFor();
    assert.equal(await page.getByText("out of memory").count(), 0);
  },
  scarce,
);

pageTest("a worker that dies of an error gives that error's words", async (page) => {
  await typeScript(page, 'hint "mine";');
  await shows(() => log(page), ["mine"]);
  await page.workers()[0]!.evaluate("void setTimeout(() => onmessage({ data: new Uint8Array([9]) }))");
  await page.getByRole("alert").getByText("was restarted: the page and its worker disagree").waitFor();
  await shows(() => log(page), ["mine"]);
});

pageTest(
  "a sweep whose worker hangs says so, and the next one runs",
  async (page) => {
    await typeScript(page, "n = 0; while {true} do { n = n + 1 };");
    await button(page, "Sweep").click();
    await button(page, "Seeds").click();
    await page.getByRole("spinbutton", { name: "Sweep to" }).fill("200");
    await button(page, "Run sweep").click();
    await page.getByRole("region", { name: "Sweep" }).getByRole("rowheader").first().waitFor();
    await page.workers()[1]!.evaluate("void setTimeout(() => { for (;;); })");
    await page.getByRole("alert").getByText("Cannot sweep: it was stuck for 15 seconds.").waitFor({ timeout: 60_000 });
    await eventually(() => assert.equal(page.workers().length, 1));

    await typeScript(page, 'hint "modest";');
    await button(page, "Run sweep").click();
    await page.getByText("Nothing breaks").waitFor();
  },
  { reducedMotion: "reduce" },
);

const folder = writeSite("recovery", { "index.html": "" });
const site = await serve({ root: folder });

siteTest(
  "an embed that runs out of memory says so, and an edit mends it",
  async (page) => {
    const loader = `<script src="${packageUrl}pkg/embed.js"></script>`;
    writeFileSync(join(folder, "index.html"), `<!doctype html>${loader}<tick-scope autoplay>${greedy}</tick-scope>`);
    await page.goto(site);
    const embed = await embedAt(page, 0);
    await embed.getByText("stopped again: it ran out of memory").waitFor();
    await retype(embed, 'hint "modest";');
    await shows(() => logOf(embed), ["modest"]);
  },
  scarce,
);

void test("each browser's words give the same reason", () => {
  const reasons = {
    "Uncaught RuntimeError: unreachable": "it ran out of memory",
    "RuntimeError: unreachable executed": "it ran out of memory",
    "Uncaught RangeError: Maximum call stack size exceeded": "it ran out of stack",
    "InternalError: too much recursion": "it ran out of stack",
    "Uncaught Error: panicked at a.rs:1:2:\nunreachable code": "it crashed (panicked at a.rs:1:2: unreachable code)",
    "Uncaught Error: the page and its worker disagree.": "the page and its worker disagree",
  };
  for (const [message, reason] of Object.entries(reasons)) assert.equal(failureReason(message), reason);
});
