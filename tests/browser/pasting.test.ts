// Code pasted from a forum, and files in other encodings.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { packageUrl, serve, siteTest, writeSite } from "../sites/index.ts";
import { pageTest } from "./harness/index.ts";
import { button, log, shows, typeScript } from "./playground.ts";

const pasted = "// “kept”\nhint\u00a0“it’s”;\nhint str (3 – 1 &gt; 1);";
const mended = ["// “kept”", 'hint "it’s";', "hint str (3 - 1 > 1);"];
const lines = (page: Page) => page.locator(".cm-line").allTextContents();
const repair = (page: Page) => button(page, "Repair this file").first();
const folder = writeSite("pasting", {});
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
  writeFileSync(join(folder, "POST.SQF"), Buffer.from(pasted.replaceAll("\n", "\r\n"), "utf16le").swap16());
  const html = `<!doctype html><script src="${packageUrl}pkg/embed.js"></script><tick-scope src="POST.SQF"></tick-scope>`;
  writeFileSync(join(folder, "index.html"), html);
  await page.goto(site);
  await repair(page).press("Enter");
  await shows(() => lines(page), mended);
});
