// Does random things to projects, and checks against a plain model that no text or setting is lost unasked.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { pageTest } from "./harness/index.ts";
import { follow, linkTo } from "./links.ts";
import { drop, onDisk } from "./mission.ts";
import { button, code, openExample, shows, typeScript } from "./playground.ts";
import { seeded } from "./seeded.ts";
import { canFillStorage, fillStorage, reloadAsks } from "./storage.ts";

/** A project of the Arma view. It is a draft from its first change. */
interface Work {
  text: string;
  fps: string;
  isDraft: boolean;
}

const rate = (page: Page) => page.getByRole("spinbutton", { name: "Frames per second" });
const rescues = (page: Page) => page.getByRole("alert").getByRole("button", { name: "Download" });

class Person {
  readonly page: Page;
  readonly random: (bound: number) => number;
  /** What is on screen, last. */
  works: Work[] = [];
  lessonText: string | undefined;
  /** What has been changed while storage was full. */
  unsaved = new Set<Work | "lesson">();
  isFull = false;
  isOnTrial = false;
  texts = 0;

  constructor(page: Page, seed: number) {
    [this.page, this.random] = [page, seeded(seed)];
  }

  get shown(): Work {
    return this.works.at(-1) ?? assert.fail("nothing is open");
  }

  newText = () => `hint "text ${++this.texts}";`;

  changed(work: Work | "lesson", change: Partial<Work> = {}): void {
    if (work !== "lesson") Object.assign(work, change, { isDraft: true });
    if (this.isFull) this.unsaved.add(work);
    else this.unsaved.delete(work);
  }

  show(work: Work): void {
    this.works = [...this.works.filter((other) => other.isDraft && other !== work), work];
    this.isOnTrial = false;
  }

  async openDraft(work: Work): Promise<void> {
    await button(this.page, "Examples").click();
    await this.page.getByRole("dialog").getByRole("button", { name: work.text }).click();
    this.show(work);
  }

  async check(): Promise<void> {
    await shows(() => code(this.page).innerText(), this.shown.text);
    await shows(() => rate(this.page).inputValue(), this.isOnTrial ? "5" : this.shown.fps);
    await shows(() => button(this.page, "Back to my settings").count(), Number(this.isOnTrial));
    await shows(() => rescues(this.page).count(), this.unsaved.size);
  }

  steps = {
    edit: async () => {
      this.changed(this.shown, { text: this.newText() });
      await typeScript(this.page, this.shown.text);
    },
    setRate: async () => {
      if (this.isOnTrial) await button(this.page, "Back to my settings").click();
      this.isOnTrial = false;
      this.changed(this.shown, { fps: String(Number(this.shown.fps) + 1) });
      await rate(this.page).fill(this.shown.fps);
    },
    drop: async () => {
      this.show({ text: this.newText(), fps: "50", isDraft: true });
      this.changed(this.shown);
      await drop(this.page, onDisk("mission", { "init.sqf": this.shown.text }));
    },
    sweep: async () => {
      await button(this.page, "Sweep").click();
      await this.page.getByRole("spinbutton", { name: "Sweep to" }).fill("6");
      await button(this.page, "Run sweep").click();
      await button(this.page, "Open the run at 5 FPS").click();
      await button(this.page, "Sweep").click();
      this.isOnTrial = true;
    },
    link: async () => {
      this.show({ text: this.newText(), fps: "30", isDraft: false });
      await follow(this.page, await linkTo({ fps: 30, files: { "init.sqf": this.shown.text } }));
    },
    example: async () => {
      await openExample(this.page, "Five scripts share 3 ms");
      this.show({ text: "", fps: await rate(this.page).inputValue(), isDraft: false });
      await this.steps.edit();
    },
    draft: async () => {
      const others = this.works.slice(0, -1);
      await this.openDraft(others[this.random(others.length)] ?? assert.fail("there is no other draft"));
    },
    lesson: async () => {
      await follow(this.page, "lesson=three-milliseconds");
      if (this.lessonText) await shows(() => code(this.page).innerText(), this.lessonText);
      else await button(this.page, "Skip the prediction").click();
      await typeScript(this.page, (this.lessonText = this.newText()));
      this.changed("lesson");
      await button(this.page, "Leave the lesson").click();
    },
    view: async () => {
      await button(this.page, this.random(2) ? "ZQuest frame" : "Hordes").click();
      await button(this.page, "Arma scheduler").click();
    },
    fill: async () => {
      await fillStorage(this.page, (this.isFull = true));
      await this.steps.edit();
    },
    // A person who is warned makes room and tries again. Otherwise they reload straight after a key.
    reload: async () => {
      await fillStorage(this.page, (this.isFull = false));
      if (this.unsaved.size > 0) {
        assert.equal(await this.page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true }))), false);
        await button(this.page, "Try again").click();
        this.unsaved.clear();
        await this.check();
      } else if (this.shown.isDraft) {
        await this.steps.edit();
      }
      assert.equal(await reloadAsks(this.page), false);
      this.isOnTrial = false;
    },
  };
}

for (const seed of [20_261, 77_003]) {
  pageTest(
    `no text or setting is lost, with seed ${seed}`,
    async (page) => {
      const person = new Person(page, seed);
      const { steps } = person;
      const take = async (name: keyof typeof steps) => {
        await steps[name]();
        await person.check().catch((cause: unknown) => Promise.reject(new Error(`after the step ${name}`, { cause })));
      };
      await take("example");
      await take("drop");
      // Each step comes twice, in a random order.
      const deck = [...Object.keys(steps), ...Object.keys(steps)] as (keyof typeof steps)[];
      while (deck.length > 0) await take(deck.splice(person.random(deck.length), 1)[0] ?? "edit");

      await take("reload");
      await take("lesson");
      await take("drop");
      for (const work of person.works.slice(0, -1)) {
        await person.openDraft(work);
        await person.check();
      }
      assert.equal(await page.locator("li.draft").count(), person.works.length - 1);
    },
    { prepare: canFillStorage, reducedMotion: "reduce" },
  );
}
