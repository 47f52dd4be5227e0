// ZQuest's game screen, its buttons, the live controls and the settings.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { eventually, pageTest } from "./harness/index.ts";
import { drop, onDisk } from "./mission.ts";
import { button, frame, log, shows, typeScript } from "./playground.ts";

const still = { reducedMotion: "reduce" } as const;
const screen = (page: Page) => page.getByRole("application", { name: "Game screen" });
const words = async (page: Page) => (await screen(page).getByRole("img").getAttribute("aria-label")) ?? "";
const heroX = async (page: Page) => Number(/Hero at ([\d.]+)/.exec(await words(page))?.[1]);
const held = (page: Page) =>
  page
    .getByRole("group", { name: "Game buttons" })
    .getByRole("button", { pressed: true })
    .evaluateAll((all) => all.map((each) => each.ariaLabel));

const bar = "Screen->Rectangle(6, Hero->X, Hero->Y - 4, Hero->X + 15, Hero->Y - 2, 2, 1, 0, 0, 0, true, 128);";
const everyFrame = (body: string) => `global script Marker { void run() { while (true) { ${body} Waitframe(); } } }`;

async function openQuest(page: Page, script: string): Promise<void> {
  await drop(page, onDisk("quest", { "main.zs": script }));
  await screen(page).waitFor();
  await shows(() => frame(page), 1);
}

async function step(page: Page, frames: number): Promise<void> {
  const goal = (await frame(page)) + frames;
  for (let count = Math.abs(frames); count > 0; count--) {
    await button(page, frames > 0 ? "Next frame" : "Previous frame").click();
  }
  await shows(() => frame(page), goal);
}

/** How far the bar's middle is behind the Hero's, in the game's pixels, as the close-up shows them. */
function lag(page: Page): Promise<number> {
  return page.getByRole("img", { name: "Close-up of the Hero" }).evaluate((canvas: HTMLCanvasElement) => {
    const data = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
    const columnsOf = (color: number[]) => {
      const columns = [];
      for (let pixel = 0; pixel < data.length / 4; pixel++) {
        if (color.every((value, channel) => data[4 * pixel + channel] === value)) columns.push(pixel % canvas.width);
      }
      return { left: Math.min(...columns), right: Math.max(...columns) + 1 };
    };
    const [coat, marker] = [columnsOf([0xf0, 0xa9, 0x2e]), columnsOf([0xff, 0x5d, 0x73])];
    const scale = (marker.right - marker.left) / 16;
    return (coat.left + coat.right - marker.left - marker.right) / 2 / scale;
  });
}

const lagIs = (page: Page, expected: number) =>
  eventually(async () => {
    const found = await lag(page);
    assert.ok(Math.abs(found - expected) < 0.6, `the marker is ${found} pixels behind, not ${expected}`);
  });

pageTest("a marker trails the walking Hero until it is drawn after Waitdraw", async (page) => {
  await openQuest(page, everyFrame(`${bar} Waitdraw();`));
  await lagIs(page, 0);
  const start = await heroX(page);

  await screen(page).click();
  await page.keyboard.down("ArrowRight");
  await shows(() => heroX(page), start + 1.5);
  await lagIs(page, 1.5);
  await page.keyboard.up("ArrowRight");
  await shows(() => frame(page), 3);
  await step(page, -1);
  await lagIs(page, 1.5);

  await typeScript(page, everyFrame(`Waitdraw(); ${bar}`));
  await lagIs(page, 0);
  assert.deepEqual([await heroX(page), await held(page)], [start + 1.5, ["Right"]]);
}, { ...still, deviceScaleFactor: 2 });

pageTest("the screen keeps its keys from the playhead, and lets go of them with the focus", async (page) => {
  await openQuest(page, everyFrame(`if (Hero->PressA) printf("A\\n");`));
  await screen(page).focus();
  await page.keyboard.down("ArrowLeft");
  await page.keyboard.down("ArrowLeft");
  await page.keyboard.down("z");
  await shows(() => held(page), ["Left", "A"]);
  assert.deepEqual([await frame(page), await log(page)], [3, ["A"]]);
  await page.keyboard.press("Tab");
  await shows(() => held(page), []);
}, still);

pageTest("a tapped button stays down while stepping, and is only held while playing", async (page) => {
  await openQuest(page, everyFrame(""));
  const start = await heroX(page);
  await button(page, "Left").tap();
  await shows(() => held(page), ["Left"]);
  await step(page, 3);
  assert.equal(await heroX(page), start - 6);
  await button(page, "Left").tap();
  await shows(() => held(page), []);

  await button(page, "Play").click();
  await button(page, "B").hover();
  await page.mouse.down();
  await shows(() => held(page), ["B"]);
  await page.mouse.up();
  await shows(() => held(page), []);
}, { ...still, hasTouch: true, viewport: { width: 1000, height: 900 } });

pageTest("a freeze and a suspend each stop the Hero, and a warp darkens the screen", async (page) => {
  await openQuest(page, everyFrame(""));
  const start = await heroX(page);
  const freeze = page.getByRole("group", { name: "Freeze" }).getByRole("button", { name: "Screen" });
  const walked = (pixels: number, at: number) =>
    shows(async () => [(await heroX(page)) - start, await frame(page)], [pixels, at]);
  await button(page, "Right").click();
  await walked(1.5, 2);
  await freeze.click();
  await walked(1.5, 3);
  await freeze.click();
  await walked(3, 4);
  await page.getByRole("combobox", { name: "Suspend" }).selectOption("susptHERO");
  await walked(3, 5);
  await button(page, "Resume susptHERO").click();
  await walked(4.5, 6);

  await button(page, "Warp").click();
  await shows(() => frame(page), 7);
  await step(page, 3);
  assert.match(await words(page), /A warp darkens the screen/);
}, still);

pageTest("slots set a script's count, position and arguments, and keep bad input", async (page) => {
  const post = (name: string) => `ffc script ${name} {
    void run(int speed) { printf("%d at %d\\n", speed, this->X); while (true) Waitframe(); }
  }`;
  await openQuest(page, post("Post"));
  await page.getByText("Script slots").click();
  const slot = page.getByRole("group", { name: "Post", exact: true });
  const [position, count] = [slot.getByLabel("Position").first(), slot.getByLabel("Count").first()];
  await slot.getByRole("spinbutton", { name: "speed" }).fill("2.5");
  await position.fill("64; 48");
  await position.press("Enter");
  await slot.getByRole("alert").getByText("Enter x and y in whole pixels").waitFor();
  assert.equal(await position.inputValue(), "64; 48");
  await position.fill("64, 48");
  await position.press("Enter");
  await shows(() => log(page), ["2.5 at 64"]);

  await count.fill("1.5");
  await slot.getByRole("alert").getByText("Enter a whole number from 0 to 256").waitFor();
  await count.fill("3");
  await shows(async () => (await log(page)).length, 3);

  await typeScript(page, post("Renamed"));
  await slot.getByText("No script has this name now").waitFor();
  await slot.getByRole("button", { name: "Back to the defaults" }).click();
  await slot.waitFor({ state: "detached" });
}, still);

pageTest("the way the game starts, a slot and a quest rule decide what runs when", async (page) => {
  await openQuest(page, `global script onSaveLoad { void run() { printf("loaded\\n"); } }
    itemdata script Ring { void run() { printf("ring\\n"); } }
    generic script Probe { void run() { WaitTo(SCR_TIMING_POST_PLAYER_ANIMATE); printf("moved\\n"); } }`);
  await shows(() => log(page), ["moved", "ring"]);
  await page.getByText("Quest settings").click();
  await page.getByRole("checkbox", { name: "qr_OLD_ITEMDATA_SCRIPT_TIMING" }).check();
  await shows(() => log(page), ["ring", "moved"]);
  await page.getByRole("combobox", { name: "Start with" }).selectOption("a saved game");
  await shows(() => log(page), ["loaded", "ring", "moved"]);
  await page.getByText("Script slots").click();
  await page.getByRole("group", { name: "onSaveLoad" }).getByRole("combobox").selectOption("onContGame");
  await shows(() => log(page), ["ring", "moved"]);
}, still);

pageTest("an enemy that is added arrives late, and takes its script and attributes", async (page) => {
  await openQuest(page, `npc script Bat { void run() { printf("%d with %d\\n", this->ID, this->Attributes[1]); } }
    ${everyFrame("")}`);
  await shows(() => log(page), ["20 with 0"]);
  await page.getByText("Enemies", { exact: true }).click();
  await button(page, "Add an enemy").click();
  const enemy = page.getByRole("group", { name: "Enemy 1" });
  const enter = async (name: string, text: string) => {
    await enemy.getByRole("textbox", { name }).fill(text);
    await page.keyboard.press("Enter");
  };
  await enemy.getByRole("spinbutton", { name: "ID" }).fill("31");
  await enter("Attributes", "1, two");
  await enemy.getByRole("alert").getByText("Enter up to 32 numbers").waitFor();
  await enter("Attributes", "1, 7");
  await enter("Script", "Bat");
  await shows(() => log(page), []);
  await step(page, 3);
  await shows(() => log(page), ["31 with 7"]);
  await button(page, "Remove this enemy").click();
  await shows(() => log(page), ["20 with 0"]);
}, still);

pageTest("B uses an item, and Start opens a scripted subscreen", async (page) => {
  await openQuest(page, `item script Horn { void run() { printf("blown\\n"); } }
    dmapdata script ActiveSubscreen { void run() { while (true) Waitframe(); } }`);
  await page.getByText("Script slots").click();
  await page.getByRole("group", { name: "Horn" }).getByRole("combobox").selectOption("Item on B");
  await shows(() => log(page), []);
  const pad = page.getByRole("group", { name: "Game buttons" });
  await pad.getByRole("button", { name: "B", exact: true }).click();
  await shows(() => log(page), ["blown"]);
  await pad.getByRole("button", { name: "Start" }).click();
  await page.getByText("Subscreen loop").waitFor();
}, still);

pageTest("the Game menu saves, and opens the F6 menu's script", async (page) => {
  await openQuest(page, `global script Active { void run() { while (true) Waitframe(); } }
    global script onSave { void run() { printf("saved\\n"); } }
    global script onF6Menu { void run() { while (true) Waitframe(); } }`);
  const menu = page.getByRole("combobox", { name: "Game action" });
  await menu.selectOption("Save");
  await shows(() => log(page), ["saved"]);
  await menu.selectOption("F6 menu");
  await page.getByText("F6 menu loop").waitFor();
}, still);
