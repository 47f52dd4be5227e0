import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import { pageTest } from "./harness/index.ts";
import { button, code, frame, log, seek, shows, typeScript } from "./playground.ts";

const counter = `int ticks;
global script Active { void run() { while (true) {
    ticks++; printf("early %d\\n", ticks);
    Waitdraw();
    printf("late %d\\n", ticks);
    Waitframe();
} } }`;

const column = (page: Page): Locator => page.getByRole("listbox", { name: "Timing points" });
const point = (page: Page, number: number): Locator => column(page).getByRole("option").nth(number);
const selected = (page: Page): Promise<string[]> =>
  column(page).getByRole("option", { selected: true }).locator(".number").allTextContents();
const lastLine = async (page: Page): Promise<string | undefined> => (await log(page)).at(-1);

/** Opens the counter in the ZQuest view, paused at frame 3. */
async function openCounter(page: Page): Promise<void> {
  await button(page, "ZQuest frame").click();
  await column(page).waitFor();
  await page.getByRole("slider", { name: "Playhead" }).fill("3");
  await typeScript(page, counter);
  await shows(() => lastLine(page), "late 3");
}

pageTest("a click, the keys and the buttons step through the timing points", async (page) => {
  await openCounter(page);
  await point(page, 3).click();
  await shows(() => lastLine(page), "late 2");
  await point(page, 4).locator(".chip.waits").waitFor();

  await page.keyboard.press("ArrowDown");
  await shows(() => lastLine(page), "early 3");
  await point(page, 23).locator(".chip.waits").waitFor();
  await page.locator("[aria-live]").getByText(/Frame 3\. Point 4: .*Active ran, then Waitdraw\. ticks is now 3/).waitFor();
  assert.match(await page.locator(".value.fresh").innerText(), /ticks\s+2 → 3\s+Active\s+at 4/);

  await button(page, "Previous frame").click();
  await shows(async () => [await frame(page), await selected(page)], [2, ["4"]]);
  await button(page, "Previous timing point").click();
  await shows(() => selected(page), ["3"]);
  await column(page).press("Escape");
  await shows(() => selected(page), []);
});

pageTest("all 39 points fit a laptop's screen, and a suspended step says why it is skipped", async (page) => {
  await page.setViewportSize({ width: 1440, height: 900 });
  await openCounter(page);
  assert.equal(await column(page).getByRole("option").count(), 39);
  assert.ok(await column(page).evaluate((list) => list.scrollHeight <= list.clientHeight));

  await typeScript(page, "global script Active { void run() { Game->Suspend[susptHERO] = true; Waitframes(99); } }");
  await point(page, 16).getByText(/skipped: suspt/).waitFor();
  await point(page, 18).getByText("nothing to move").waitFor();
  assert.equal(await page.locator(".point.skipped").count(), 1);
});

pageTest("each view keeps its draft, its place and its examples", async (page) => {
  await seek(page, 30);
  await typeScript(page, 'systemChat "my mission"; sleep 5;');
  await openCounter(page);
  await point(page, 16).click();
  await shows(() => selected(page), ["16"]);
  assert.equal(await page.getByRole("textbox", { name: "Console" }).count(), 0);
  await button(page, "Examples").click();
  assert.doesNotMatch(await page.getByRole("dialog").innerText(), /half-second sleep|my mission/);
  await page.keyboard.press("Escape");

  await button(page, "Arma scheduler").click();
  await shows(async () => [await frame(page), await log(page)], [30, ["my mission"]]);
  await button(page, "ZQuest frame").click();
  await shows(async () => [await frame(page), await selected(page)], [3, ["16"]]);

  await page.reload();
  await code(page).getByText("ticks++").waitFor();
  await button(page, "Arma scheduler").click();
  await code(page).getByText("my mission").waitFor();
});

pageTest("a new .zs file starts a ZQuest project, whose next file is ZScript too", async (page) => {
  const name = page.getByRole("textbox", { name: "File name" });
  await button(page, "Add a file").click();
  await name.fill("quest.zs");
  await name.press("Enter");
  await page.getByRole("button", { name: "ZQuest frame", pressed: true }).waitFor();
  await button(page, "Add a file").click();
  await shows(() => name.inputValue(), "script.zs");
});
