// Types as a person does, among the editor's messages and tags, and compares the document with a plain string.

import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import type { KeyInput } from "puppeteer-core";
import { serve } from "../sites/index.ts";
import { firefoxTest } from "./harness/firefox.ts";
import { eventually, pageTest } from "./harness/index.ts";
import { webKitTest, type WebKitPage } from "./harness/webkit.ts";
import { keysFor, moveTo, randomEdits, typing, type Edit, type PlainText } from "./plain-text.ts";
import { seeded } from "./seeded.ts";

type Browser = Pick<WebKitPage, "evaluate" | "press"> & { reload: () => Promise<unknown> };

const site = await serve({});
const seed = Number(process.env["TICKSCOPE_SEED"] ?? 2024);
/** Long enough for new messages to be drawn. It is part of the input, and no check waits on it. */
const pause = 600;

/** Each script brings up one kind of decoration, at a line that is counted from 0. */
const scripts = [
  { text: 'private _b = 2\nsystemChat "a";\nhint "b";', shown: ".editor-message", line: 0 },
  { text: "onEachFrame {200 call TS_fnc_work};\n\nx = 1;", shown: ".editor-finding-tag", line: 0 },
  { text: "showMap true;\nx = 1;\n\nhint y;", shown: ".editor-stand-in", line: 0 },
  { text: "a = 1 b\n\nc = ;\nd = 2 e", shown: ".editor-message", line: 3 },
];

const all = (selector: string) => `[...document.querySelector("#playground").shadowRoot.querySelectorAll("${selector}")]`;

async function typeAndCompare(browser: Browser): Promise<void> {
  const below = seeded(seed);
  const isShown = (selector: string, expected = true) =>
    eventually(async () => assert.equal(await browser.evaluate(`${all(selector)}.length > 0`), expected, selector));
  const holds = (text: string, after: string) =>
    eventually(async () => {
      const lines = await browser.evaluate<string[]>(`${all(".cm-line")}.map((line) => line.textContent)`);
      assert.deepEqual(lines, text.split("\n"), `${after}: ${JSON.stringify(lines)} is not ${JSON.stringify(text)}`);
    });
  let plain: PlainText = { text: "", cursor: 0 };
  const perform = async ({ keys, result }: Edit) => {
    await browser.press(keys);
    await holds(result.text, `seed ${seed}, ${keys.join(" ")} in ${JSON.stringify(plain)}`);
    plain = result;
  };

  for (const [index, { text, shown, line }] of scripts.entries()) {
    await isShown(".cm-content");
    await browser.evaluate(`${all(".cm-content")}[0].focus()`);
    await perform({ keys: ["Control+a", "Backspace"], result: { text: "", cursor: 0 } });
    await isShown(".editor-message", false);
    await perform({ keys: keysFor(text), result: { text, cursor: text.length } });
    await isShown(shown);
    await perform(moveTo(plain, line, 0));
    await perform(typing(plain, index === 0 ? "; // two" : "x"));
    for (let visit = 0; visit < 5; visit++) {
      if (below(3) === 0) await delay(pause);
      for (const edit of randomEdits(plain, below)) await perform(edit);
    }
    if (index % 2 === 0) continue;
    await delay(pause);
    await browser.reload();
    await holds(plain.text, "after a reload");
  }
}

/** The chords are written as Linux and Windows have them. */
const native = (chord: string) => (process.platform === "darwin" ? chord.replace("Control", "Meta") : chord);
const parts = (chord: string) => native(chord).split(/(?<=\w)\+/);

pageTest("Chromium keeps every character that is typed", (page) =>
  typeAndCompare({
    evaluate: (expression) => page.evaluate(expression),
    reload: () => page.reload(),
    async press(keys) {
      for (const key of keys) await (key.length === 1 ? page.keyboard.type(key) : page.keyboard.press(native(key)));
    },
  }),
);

firefoxTest("Firefox keeps every character that is typed", site, (page) =>
  typeAndCompare({
    evaluate: <T>(expression: string) => page.evaluate(expression) as Promise<T>,
    reload: () => page.reload(),
    async press(keys) {
      for (const chord of keys) {
        const held = parts(chord) as KeyInput[];
        if (chord.length === 1) await page.keyboard.type(chord);
        else {
          for (const key of held) await page.keyboard.down(key);
          for (const key of held.toReversed()) await page.keyboard.up(key);
        }
      }
    },
  }),
);

webKitTest("WebKit keeps every character that is typed", site, typeAndCompare);
