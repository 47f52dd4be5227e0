// Code pasted from a forum, and files in other encodings.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { packageUrl, serve, siteTest, writeSite } from "../sites/index.ts";
import { pageTest } from "./harness/index.ts";
import { drop, fileOnDisk, onDisk, zipped } from "./mission.ts";
import { button, log, shows, typeScript } from "./playground.ts";

const pasted = "// “kept”\nhint\u00a0“it’s”;\nhint str (3 – 1 &gt; 1);";
const mended = ["// “kept”", 'hint "it’s";', "hint str (3 - 1 > 1);"];
const lines = (page: Page) => page.locator(".cm-line").allTextContents();
const repair = (page: Page) => button(page, "Repair this file").first();
const folder = writeSite("pasting", {
  "index.html": `<!doctype html><script src="${packageUrl}pkg/embed.js"></script><tick-scope src="POST.SQF"></tick-scope>`,
});
const site = await serve({ root: folder });

pageTest("one click mends the whole file, and one undo takes it back", async (page) => {
  await typeScript(page, pasted);
  await page.locator(".editor-message", { hasText: "is a long dash" }).waitFor();
  const before = await lines(page);
  await repair(page).click();
  await shows(() => lines(page), mended);
  await shows(() => log(page), ["it’s", "true"]);
  await page.keyboard.press("ControlOrMeta+z");
  await shows(() => lines(page), before);
  await page.keyboard.press("ControlOrMeta+.");
  await shows(() => lines(page), mended);
});

pageTest("an ordinary error offers no repair", async (page) => {
  await typeScript(page, 'hint "“a”" 1;');
  await page.locator(".editor-message").waitFor();
  await shows(() => repair(page).count(), 0);
});

siteTest("an embed reads UTF-16 with CRLF, and repairs it from the keyboard", async (page) => {
  writeFileSync(join(folder, "POST.SQF"), Buffer.from(`\ufeff${pasted.replaceAll("\n", "\r\n")}`, "utf16le").swap16());
  await page.goto(site);
  await repair(page).press("Enter");
  await shows(() => lines(page), mended);
});

pageTest("UTF-16 and Windows-1252 read the same by drop and in a zip", async (page) => {
  // Over 2 MB as it is saved, and half of that as text.
  const padding = `//${"x".repeat(1000)}\r\n`.repeat(1100);
  const files = (way: string) => ({
    "init.sqf": Buffer.from(`\ufeffhint "${way}: Grüße €";\r\n#include "old.hpp"\r\n${padding}`, "utf16le"),
    "old.hpp": Buffer.from(`hint "${way}: Grüße \x80";\r\n`, "latin1"),
  });
  await typeScript(page, "");
  await drop(page, onDisk("saved", files("folder")));
  await shows(() => log(page), ["folder: Grüße €", "folder: Grüße €"]);
  await drop(page, fileOnDisk("saved.zip", zipped(files("zip"))));
  await shows(() => log(page), ["zip: Grüße €", "zip: Grüße €"]);
});
