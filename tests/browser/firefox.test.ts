// The main job in Firefox. Each test leaves its last screen in target/screenshots, to be looked at.

import assert from "node:assert/strict";
import type { KeyInput, Page } from "puppeteer-core";
import { packageUrl, serve, writeSite } from "../sites/index.ts";
import { firefoxTest } from "./harness/firefox.ts";
import { eventually, pageTest } from "./harness/index.ts";
import * as inChromium from "./playground.ts";
import { shows } from "./playground.ts";

const napper = 'scriptName "napper"; sleep 1; systemChat format ["woke in frame %1", diag_frameNo];';
const site = await serve({
  root: writeSite("firefox", {
    "index.html": `<!doctype html><meta charset="utf-8"><script src="${packageUrl}pkg/embed.js"></script>
      <tick-scope autoplay>${napper}</tick-scope>`,
  }),
});

const texts = (page: Page, selector: string): Promise<string[]> =>
  page.$$eval(`>>> ${selector}`, (all) => all.map((each) => each.textContent));
const log = (page: Page) => texts(page, ".log-line .text");
const frame = async (page: Page) => Number((await texts(page, ".frame-number"))[0]?.replaceAll(",", ""));
const says = (page: Page, selector: string, words: RegExp) =>
  eventually(async () => assert.match((await texts(page, selector)).join("\n"), words));

/** Clicks the first visible match whose text starts with `text`. */
function click(page: Page, selector: string, text = ""): Promise<void> {
  return eventually(async () => {
    const index = await page.$$eval(
      `>>> ${selector}`,
      (all, start) => all.findIndex((each) => each.checkVisibility() && each.textContent.trim().startsWith(start)),
      text,
    );
    const target = (await page.$$(`>>> ${selector}`))[index];
    assert.ok(target, `there is no ${selector} "${text}"`);
    await target.click();
  });
}

async function chord(page: Page, held: KeyInput, key: KeyInput): Promise<void> {
  await page.keyboard.down(held);
  await page.keyboard.press(key);
  await page.keyboard.up(held);
}

async function retype(page: Page, selector: string, text: string): Promise<void> {
  await click(page, selector);
  await chord(page, process.platform === "darwin" ? "Meta" : "Control", "a");
  await page.keyboard.type(text);
}

async function seek(page: Page, to: number): Promise<void> {
  await eventually(async () => {
    await page.$eval('>>> input[aria-label="Playhead"]', (slider, value) => {
      slider.value = value;
      slider.dispatchEvent(new InputEvent("input", { bubbles: true }));
    }, String(to));
    assert.equal(await frame(page), to);
  });
}

/** Waits for a canvas to hold more than a flat colour. */
function isPainted(page: Page, selector: string): Promise<void> {
  return eventually(async () => {
    const colours = await page.$$eval(`>>> ${selector} canvas`, (all) =>
      all.map((each) => new Set(new Uint32Array(each.getContext("2d")?.getImageData(0, 0, each.width, each.height).data.buffer ?? new ArrayBuffer(0))).size),
    );
    assert.ok(Math.max(...colours) > 3, `${selector} has ${colours.join()} colours`);
  });
}

const sums = `{ [_x] spawn { sleep random 0.2; _this call { 2 call TS_fnc_work }; systemChat str [_this, diag_frameNo, sin random 90, 2 ^ 0.3, diag_tickTime] } } forEach [1, 2, 3, 4, 5]; sleep 9;`;
let chromiumLog: string[] = [];

pageTest("Chromium gives the log to compare with", async (page) => {
  await inChromium.seek(page, 60);
  await inChromium.typeScript(page, sums);
  await shows(async () => (chromiumLog = await inChromium.log(page)).length, 5);
});

firefoxTest("the log is the same as in Chromium", packageUrl, async (page) => {
  assert.equal(chromiumLog.length, 5);
  await says(page, ".row.script", /sleeper/);
  await seek(page, 60);
  await retype(page, ".cm-content", sums);
  await shows(() => log(page), chromiumLog);
  await click(page, "button", "Examples");
  await says(page, ":popover-open h2", /Examples/);
});

firefoxTest("play, edit, change the frame rate, step, ask why and see the timeline", packageUrl, async (page) => {
  await says(page, ".log-line .text", /Slept for 1\.00 s/);
  await seek(page, 30);
  await retype(page, ".cm-content", napper);
  await says(page, ".row.script", /^[^\n]*napper[^\n]*$/);
  await retype(page, 'input[aria-label="Frames per second"]', "20");
  await shows(() => log(page), ["woke in frame 21"]);

  await click(page, ".log-line .frame");
  await shows(() => frame(page), 21);
  await page.keyboard.press("ArrowLeft");
  await shows(async () => [await frame(page), await log(page)], [20, []]);
  await click(page, '[aria-label="Next frame"]');
  await click(page, ".log-line button", "Why?");
  await says(page, ".why-text", /napper printed this in frame 21/);
  await page.keyboard.press("t");
  await says(page, ".timeline-labels", /napper/);
  await isPainted(page, ".timeline-surface");
});

firefoxTest("a link reopens its run", packageUrl, async (page) => {
  await says(page, ".row.script", /busy/);
  await seek(page, 60);
  await click(page, "button", "Share");
  const link = await eventually(async () => {
    const value = await page.$eval('>>> .sharing textarea', (field) => field.value);
    assert.match(value, /#link=/);
    return value;
  });
  await page.goto("about:blank");
  await page.goto(link);
  // By itself the example opens later than this, and playing.
  await shows(async () => [await frame(page), await log(page)], [60, ["Slept for 1.02 s"]]);
});

firefoxTest("the editor selects and replaces inside the shadow root", packageUrl, async (page) => {
  await retype(page, ".cm-content", "first = 12345;");
  await page.keyboard.press("ArrowLeft");
  for (let digit = 0; digit < 3; digit++) await chord(page, "Shift", "ArrowLeft");
  await page.keyboard.type("9");
  await shows(() => texts(page, ".cm-line"), ["first = 129;"]);
  await page.keyboard.press("End");
  await page.keyboard.type(" systemCh");
  await says(page, ".cm-tooltip-autocomplete", /systemChat/);
});

firefoxTest("the ZQuest frame", packageUrl, async (page) => {
  await click(page, "button", "ZQuest frame");
  await shows(async () => (await texts(page, '.point[role="option"]')).length, 39);
  await seek(page, 20);
  await click(page, '.point[role="option"] .number', "3");
  await page.keyboard.press("ArrowDown");
  await says(page, ".playground > [aria-live]", /^Frame 20\. Point 4/);
  await isPainted(page, ".stage");
});

firefoxTest("hordes", packageUrl, async (page) => {
  await click(page, "button", "Hordes");
  await says(page, ".horde-state", /Running/);
  await seek(page, 200);
  await click(page, '[aria-label="Pause horde 1"]');
  await says(page, ".horde-state", /Paused/);
  await isPainted(page, ".map-surface");
});

firefoxTest("a lesson", packageUrl, async (page) => {
  await click(page, "button", "Lessons");
  await click(page, ":popover-open li button", "");
  await click(page, ".choices button");
  await click(page, "button", "Now fix it");
  await says(page, '.lesson [role="status"]', /Not yet/);
  await retype(page, ".cm-content", '{ isNil { for "_crate" from _x to _x + 14 do { _crate call stockCrate } } } forEach [1, 16];');
  await says(page, '.lesson [role="status"]', /Goal met/);
});

firefoxTest("an embed from another origin", site, async (page) => {
  await shows(() => log(page), ["woke in frame 51"]);
  await retype(page, ".cm-content", 'hint "edited";');
  await shows(() => log(page), ["edited"]);
});
