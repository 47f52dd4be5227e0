import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import { eventually, pageTest } from "./harness/index.ts";

const code = (page: Page): Locator => page.locator(".cm-content");
const tab = (page: Page, name: string): Locator => page.getByRole("tab", { name, exact: true });
const button = (page: Page, name: string): Locator => page.locator(".editor").getByRole("button", { name });

async function sees(locator: Locator, texts: string[]): Promise<void> {
  await eventually(async () => assert.deepEqual(await locator.allTextContents(), texts));
}

async function reads(page: Page, text: string): Promise<void> {
  await sees(page.locator(".cm-line"), text.split("\n"));
}

async function hasFocus(locator: Locator): Promise<void> {
  await locator.and(locator.page().locator(":focus")).waitFor();
}

async function replaceCode(page: Page, text: string): Promise<void> {
  await code(page).press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

async function enterName(page: Page, action: string, name: string): Promise<void> {
  await button(page, action).click();
  await page.getByLabel("File name").fill(name);
  await page.keyboard.press("Enter");
}

async function addFile(page: Page, path: string, text: string): Promise<void> {
  await enterName(page, "Add a file", path);
  await tab(page, path).waitFor();
  await page.keyboard.insertText(text);
}

pageTest("tokens are coloured, after wide characters too", async (page) => {
  await replaceCode(page, 'private _a = "é😀"; // note\nsleep 1.5; TAG_b = _a;');
  await sees(page.locator(".syntax-string"), ['"é😀"']);
  await sees(page.locator(".syntax-comment"), ["// note"]);
  await sees(page.locator(".syntax-number"), ["1.5"]);
  await sees(page.locator(".syntax-command"), ["sleep"]);
  await sees(page.locator(".syntax-global"), ["TAG_b"]);
});

pageTest("fast typing loses nothing while the run restarts, and blocks indent themselves", async (page) => {
  await replaceCode(page, "// typed\n");
  await page.keyboard.type('if (true) then {\nhint "} one";\nif (false) then {\nhint "two";\n};\n};');
  await reads(page, '// typed\nif (true) then {\n    hint "} one";\n    if (false) then {\n        hint "two";\n    };\n};');
});

pageTest("brackets pair across a string that holds one, and Ctrl+/ toggles a comment", async (page) => {
  await replaceCode(page, 'hint str ["]", 1]');
  await sees(page.locator(".editor-bracket-match"), ["[", "]"]);
  await page.keyboard.press("ControlOrMeta+/");
  await reads(page, '// hint str ["]", 1]');
  await sees(page.locator(".editor-bracket-match"), []);
  await page.keyboard.press("ControlOrMeta+/");
  await reads(page, 'hint str ["]", 1]');
});

pageTest("an error is underlined and explained on its line until it is mended", async (page) => {
  await replaceCode(page, 'hint "a";\nhint "é😀"; _a = 1 @\nhint "b";');
  await sees(page.locator(".editor-underline.editor-error"), ["@"]);
  await page.locator(".cm-line:has(.editor-underline) + .editor-message.editor-error").first().waitFor();
  await tab(page, "init.sqf").locator(".editor-dot-error").waitFor();

  await replaceCode(page, 'hint "a";');
  await sees(page.locator(".editor-message, .editor-dot-error"), []);
});

pageTest("the running line is marked, and does not scroll the view while the cursor is in it", async (page) => {
  const busy = "[] spawn { while {true} do { TAG_n = 1 } };";
  await replaceCode(page, `${"\n".repeat(200)}${busy}`);
  await sees(page.locator(".editor-running"), [busy]);
  await page.keyboard.press("ControlOrMeta+Home");
  await page.keyboard.type("// slow", { delay: 300 });
  assert.ok((await page.locator(".cm-scroller").evaluate((scroller) => scroller.scrollTop)) < 20);
});

pageTest("each file keeps its own history and scroll, through a rename too", async (page) => {
  await replaceCode(page, "// first");
  await addFile(page, "long.sqf", `${"// line\n".repeat(300)}// last`);
  await enterName(page, "Rename this file", "lib\\renamed");
  await tab(page, "init.sqf").click();
  await reads(page, "// first");

  await tab(page, "lib/renamed.sqf").click();
  await sees(page.locator(".cm-line").last(), ["// last"]);
  await code(page).press("ControlOrMeta+z");
  await reads(page, "");
  await tab(page, "init.sqf").click();
  await reads(page, "// first");
});

pageTest("a deleted file can be restored, even after its name was taken", async (page) => {
  await addFile(page, "a.sqf", "// precious");
  await button(page, "Delete this file").click();
  await tab(page, "a.sqf").waitFor({ state: "detached" });
  await addFile(page, "a.sqf", "// newer");
  await reads(page, "// newer");

  await button(page, "Undo").click();
  await sees(page.locator('.editor-tab[aria-selected="true"]'), ["a2.sqf"]);
  await reads(page, "// precious");
  await tab(page, "a.sqf").click();
  await reads(page, "// newer");
});

pageTest("a name that cannot be used is refused with the reason", async (page) => {
  const refusals = [
    ["INIT.sqf", "There is already a file named init.sqf."],
    ["  ", "Type a name, such as patrol.sqf."],
    ["<b>.sqf", "A file name cannot contain '<'."],
    ["../up.sqf", "Use a path inside the project, such as scripts/patrol.sqf."],
  ] as const;
  for (const [name, reason] of refusals) {
    await enterName(page, "Add a file", name);
    await sees(page.locator(".editor-problem"), [reason]);
    await page.keyboard.press("Escape");
    await hasFocus(code(page));
  }
});

pageTest("the keyboard reaches every tab, and Escape then Tab leaves the editor", async (page) => {
  await addFile(page, "last.sqf", "x");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("Tab");
  await reads(page, "    x");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Shift+Tab");
  await hasFocus(button(page, "Delete this file"));

  await tab(page, "last.sqf").press("ArrowRight");
  await hasFocus(tab(page, "init.sqf"));
  await page.keyboard.press("End");
  await hasFocus(tab(page, "last.sqf"));
  await page.keyboard.press("F2");
  await hasFocus(page.getByLabel("File name"));
  await page.keyboard.type("final\n");
  await tab(page, "final.sqf").waitFor();
  await reads(page, "    x");
});
