// A lesson leads from a prediction to a fix, remembers both, and leaves the person's drafts alone.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "playwright-core";
import { repository } from "../../xtask/js/static-server.ts";
import { pageTest } from "./harness/index.ts";
import { fixture } from "./links.ts";
import { button, code, log, shows, typeScript } from "./playground.ts";
import { blockStorage, isStored, storeAsRelease, storedWork } from "./storage.ts";

interface Folder {
  name: string;
  files: Record<string, string>;
}

const folders = JSON.parse(readFileSync(join(repository, "pkg/lessons.json"), "utf8")) as Folder[];
const first = "Three milliseconds a frame";
/** Two unscheduled halves, where the lesson's solution uses a loading screen. */
const otherFix = `{ isNil { for "_crate" from _x to _x + 14 do { _crate call stockCrate } } } forEach [1, 16];`;

const panel = (page: Page): Locator => page.getByRole("complementary", { name: "Lesson" });
const menu = (page: Page): Locator => page.getByRole("dialog", { name: "Lessons" });
const announces = (page: Page, text: RegExp) => panel(page).getByRole("status").filter({ hasText: text }).waitFor();
const script = (page: Page) => code(page).innerText();

function card({ files }: Folder) {
  const title = /^# (.*)/.exec(files["lesson.md"] ?? "")?.[1] ?? "";
  const stored = JSON.parse(files["lesson.json"] ?? "") as { track: string; prediction: { choices: { right?: boolean }[] } };
  return { title, track: stored.track, answer: stored.prediction.choices.findIndex((choice) => choice.right) };
}

async function openLesson(page: Page, title: string): Promise<void> {
  await button(page, "Lessons").click();
  await menu(page).getByRole("listitem").getByRole("button", { name: title }).click();
  await panel(page).getByRole("heading", { name: title }).waitFor();
}

async function beginFixing(page: Page): Promise<void> {
  await openLesson(page, first);
  await button(page, "Skip the prediction").click();
  await button(page, "Now fix it").click();
  await announces(page, /Not yet/);
}

async function tabTo(page: Page, target: Locator): Promise<void> {
  await target.waitFor();
  for (let presses = 0; presses < 60; presses++) {
    if (await target.evaluate((element) => element.matches(":focus"))) return;
    await page.keyboard.press("Tab");
  }
  assert.fail(`Tab never reached ${String(target)}`);
}

for (const track of new Set(folders.map((folder) => card(folder).track))) {
  pageTest(`a whole lesson in the track ${track}`, async (page) => {
    const folder = folders.find((each) => card(each).track === track);
    assert.ok(folder);
    const { title, answer } = card(folder);
    await openLesson(page, title);
    await page.getByText("The run waits for your prediction").waitFor();
    await shows(() => Promise.resolve(page.workers().length), 0);

    await panel(page).locator(".choices button").nth(answer).click();
    await panel(page).getByText("You were right").waitFor();
    await button(page, "Now fix it").click();
    await announces(page, /Not yet/);
    for (const [path, text] of Object.entries(folder.files)) {
      if (!path.startsWith("solution/")) continue;
      await page.getByRole("tab", { name: path.replace(/.*\//, "") }).click();
      await typeScript(page, text);
    }
    await announces(page, /Goal met/);
    await button(page, "Lessons").click();
    await menu(page).getByRole("heading", { name: `${track} 1 of` }).waitFor();
  });
}

pageTest("a different fix passes, and the work, the prediction and the tick survive a reload", async (page) => {
  await openLesson(page, first);
  await button(page, "About 3").click();
  await panel(page).getByText("You said: About 3").waitFor();
  await typeScript(page, otherFix);
  await announces(page, /Goal met/);
  await typeScript(page, "x = (;");
  await panel(page).getByText("do not compile").waitFor();
  await typeScript(page, "hint 'mine';");
  await announces(page, /Not yet/);

  await page.reload();
  await announces(page, /Not yet/);
  assert.equal(await script(page), "hint 'mine';");
  await panel(page).getByText("Not quite").waitFor();
  await button(page, "Lessons").click();
  await menu(page).getByRole("button", { name: new RegExp(`^${first} Solved$`) }).waitFor();
});

pageTest("the solution and starting over keep the attempt, and no lesson touches a draft", async (page) => {
  await typeScript(page, "hint 'draft';");
  await shows(() => log(page), ["draft"]);
  await isStored(page, "hint 'draft';");
  const drafts = async () => (await storedWork(page)).filter(([name]) => name.startsWith("draft:"));
  const before = await drafts();
  await beginFixing(page);
  await typeScript(page, "hint 'attempt';");
  await button(page, "Show the solution").click();
  await panel(page).locator("ins", { hasText: "startLoadingScreen" }).waitFor();
  await button(page, "Apply the solution").click();
  await announces(page, /Goal met/);
  await button(page, "Back to my attempt").click();
  await shows(() => script(page), "hint 'attempt';");

  await button(page, "Start over").click();
  await button(page, "Skip the prediction").click();
  await button(page, "Now fix it").click();
  await button(page, "Back to my attempt").click();
  await shows(() => script(page), "hint 'attempt';");

  await button(page, "Leave the lesson").click();
  await shows(() => log(page), ["draft"]);
  assert.deepEqual(await drafts(), before);
  assert.equal(new URL(page.url()).hash, "");
  await button(page, "Lessons").click();
  await menu(page).getByRole("button", { name: `${first} Solved with the solution` }).waitFor();
});

pageTest("progress as release 8218683 stored it opens whole", async (page) => {
  await storeAsRelease(page, JSON.parse(fixture("progress/8218683.json")) as object);
  await openLesson(page, first);
  await shows(() => log(page).then((lines) => lines[0]), "Grüße");
  await panel(page).getByText("Not quite").waitFor();
  await button(page, "Back to my attempt").click();
  await shows(() => script(page), "hint 'first attempt';");
  await button(page, "Lessons").click();
  await menu(page).getByRole("button", { name: `${first} Solved with the solution` }).waitFor();
});

pageTest("a lesson can be done with the keyboard alone", async (page) => {
  const press = async (target: Locator) => {
    await tabTo(page, target);
    await page.keyboard.press("Enter");
  };
  await button(page, "Lessons").waitFor();
  await page.keyboard.press("l");
  await press(button(page, `Start: ${first}`));
  await panel(page).locator(":focus", { hasText: first }).waitFor();
  await press(button(page, "About 20"));
  await panel(page).locator(":focus", { hasText: "Right: About 20" }).waitFor();
  await press(button(page, "Now fix it"));
  await press(button(page, "Hint"));
  await panel(page).locator(":focus", { hasText: "loading screen" }).waitFor();
  await tabTo(page, code(page));
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(otherFix);
  await announces(page, /Goal met/);
});

pageTest("a deleted file can be had back after the next lesson and a reload", async (page) => {
  await beginFixing(page);
  await typeScript(page, "hint 'mine';");
  await button(page, "Delete this file").click();
  await button(page, "Next lesson").click();
  await page.reload();
  await openLesson(page, first);
  await button(page, "Undo").click();
  await shows(() => script(page), "hint 'mine';");
});

pageTest("two tabs in one lesson keep both attempts", async (page) => {
  await beginFixing(page);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await announces(other, /Not yet/);
  await typeScript(other, "hint 'there';");
  await isStored(page, "'there'");
  await typeScript(page, "hint 'here';");
  await button(page, "Back to my attempt").click();
  await shows(() => script(page), "hint 'there';");
  await button(page, "Back to my attempt").click();
  await shows(() => script(page), "hint 'here';");
});

pageTest(
  "with storage blocked, work lasts as long as the page",
  async (page) => {
    await beginFixing(page);
    await typeScript(page, otherFix);
    await page.getByRole("alert").getByText("is not saved").waitFor();
    await button(page, "ZQuest frame").click();
    await panel(page).waitFor({ state: "detached" });
    await openLesson(page, first);
    await announces(page, /Goal met/);
  },
  { prepare: blockStorage },
);

pageTest(
  "a lesson that cannot be read says why, and the others stay text",
  async (page) => {
    const markup = "<img src=x> <i>plain</i>";
    const text = `# ${markup}\n\n${markup}\n\n## Task\na\n## Hint\nb\n## Solution\nc`;
    const json = [{ name: "1-odd", files: { ...folders[0]?.files, "lesson.md": text } }, { name: "2-empty", files: {} }];
    // The lessons are one string in the playground's script.
    await page.route("**/app-*.js", async (route) => {
      const response = await route.fetch();
      const body = (await response.text()).replace(/(['`])\[\{"name":".*?\}\}\]\1/s, () => JSON.stringify(JSON.stringify(json)));
      await route.fulfill({ response, body });
    });
    await page.reload();
    await button(page, "Lessons").click();
    await menu(page).getByText("Could not read the lesson 2-empty: lesson.md").waitFor();

    await page.evaluate(() => (location.hash = "lesson=odd"));
    await shows(() => panel(page).getByText(markup).count(), 2);
    assert.equal(await page.locator("img, .lesson i").count(), 0);
    await page.evaluate(() => (location.hash = "lesson=missing"));
    await page.getByRole("alert").getByText("no lesson called “missing”").waitFor();
  },
);
