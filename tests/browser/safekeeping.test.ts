// Whatever goes wrong, the page keeps answering and the person keeps their text.

import assert from "node:assert/strict";
import { decodeLink } from "../../www/link.ts";
import { eventually, pageTest } from "./harness/index.ts";
import { fixture, follow, linkTo, share } from "./links.ts";
import { button, code, frame, log, openExample, runInConsole, seek, shows, typeScript } from "./playground.ts";

const mine = `hint "mine";`;

pageTest("code that does not compile leaves the last run on screen, marked stale", async (page) => {
  await typeScript(page, mine);
  await shows(() => log(page), ["mine"]);
  await typeScript(page, `hint "other";\nx = (1 + ;`);
  await page.getByText("Stale").waitFor();
  await page.locator(".problem.error").getByRole("button", { name: /^init\.sqf:2:/ }).waitFor();
  assert.deepEqual(await log(page), ["mine"]);

  await typeScript(page, `hint "mended";`);
  await shows(() => log(page), ["mended"]);
  assert.equal(await page.getByText("Stale").count(), 0);
});

pageTest("endless loops, scheduled or not, never stall the page", async (page) => {
  await seek(page, 3);
  await typeScript(page, "while {true} do {};");
  await button(page, "Play").click();
  await eventually(async () => assert.ok((await frame(page)) > 5));
  await runInConsole(page, `for "_i" from 0 to 1 step 0 do {}`);
  await page.getByText("freeze the game").first().waitFor();
  await typeScript(page, mine);
  await shows(() => log(page), ["mine"]);
});

pageTest("work survives a reload", async (page) => {
  await typeScript(page, mine);
  await page.getByRole("spinbutton", { name: "Frames per second" }).fill("25");
  await page.reload();
  await shows(() => log(page), ["mine"]);
  assert.equal(await code(page).innerText(), mine);
  assert.equal(await page.getByRole("slider", { name: "Frame rate" }).inputValue(), "25");
});

pageTest("opening and editing an example keeps earlier work", async (page) => {
  await typeScript(page, mine);
  await openExample(page, "Five scripts share 3 ms");
  await button(page, "Back to my work").click();
  await shows(() => code(page).innerText(), mine);

  await openExample(page, "Five scripts share 3 ms");
  await typeScript(page, `hint "second";`);
  await page.reload();
  await shows(() => log(page), ["second"]);
  await button(page, "Examples").click();
  await page.getByRole("button", { name: mine }).click();
  await shows(() => log(page), ["mine"]);
  assert.equal(await page.getByRole("dialog").count(), 0);
});

pageTest("two tabs that edit one draft keep both versions", async (page) => {
  await typeScript(page, mine);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await typeScript(other, `hint "other tab";`);
  await shows(() => log(other), ["other tab"]);
  await other.close();
  await typeScript(page, `hint "this tab";`);
  await page.reload();
  await shows(() => log(page), ["this tab"]);
  await button(page, "Examples").click();
  await page.getByRole("button", { name: "other tab" }).waitFor();
});

pageTest(
  "without storage the page says so, and still keeps work while it is open",
  async (page) => {
    await typeScript(page, mine);
    await page.getByText("storage is blocked or full").waitFor();
    await openExample(page, "Five scripts share 3 ms");
    await button(page, "Back to my work").click();
    await shows(() => log(page), ["mine"]);
  },
  {
    prepare: (page) =>
      page.addInitScript(`Object.defineProperty(window, "localStorage", { get() { throw new Error("blocked"); } });`),
  },
);

pageTest("each tab reloads its own work, and a link or an example in one leaves the other's alone", async (page) => {
  await typeScript(page, mine);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await openExample(other, "Five scripts share 3 ms");
  await follow(other, await linkTo({ files: { "init.sqf": `hint "linked";` } }));
  await shows(() => log(other), ["linked"]);
  await typeScript(other, `hint "other tab";`);
  await shows(() => log(other), ["other tab"]);
  await page.reload();
  await shows(() => log(page), ["mine"]);
  await other.reload();
  await shows(() => log(other), ["other tab"]);
});

pageTest("a draft that differs from its example only by an action is kept too", async (page) => {
  await seek(page, 3);
  await runInConsole(page, mine);
  await eventually(async () => assert.ok((await log(page)).includes("mine")));
  await openExample(page, "Five scripts share 3 ms");
  await page.reload();
  await button(page, "Examples").click();
  await page.getByRole("button", { name: "With your settings and actions" }).click();
  await seek(page, 4);
  assert.ok((await log(page)).includes("mine"));
});

pageTest("full storage spares the stored drafts, and deleting one makes room for the latest work", async (page) => {
  await typeScript(page, `${mine} // ${"x".repeat(3000)}`);
  await openExample(page, "Five scripts share 3 ms");
  const drafts = () => page.evaluate(() => Object.entries(localStorage).filter(([key]) => key.includes("draft:")));
  const before = await drafts();
  await page.evaluate(() => {
    for (let size = 1 << 22, filler = ""; size > 0; size >>= 1) {
      try {
        localStorage.setItem("filler", filler + "x".repeat(size));
        filler += "x".repeat(size);
      } catch {
        // The next size may still fit.
      }
    }
  });
  await typeScript(page, `hint "latest";`);
  await page.getByText("storage is blocked or full").waitFor();
  await shows(() => log(page), ["latest"]);
  assert.deepEqual([before.length, await drafts()], [1, before]);

  page.once("dialog", (question) => void question.accept());
  await button(page, "Examples").click();
  await button(page, "Delete this draft").click();
  await page.getByText("storage is blocked or full").waitFor({ state: "detached" });
  await page.reload();
  await shows(() => log(page), ["latest"]);
});

pageTest("a draft of format 1 opens whole, and one of a later format is left as it is", async (page) => {
  const stored = JSON.parse(fixture("drafts/version-1.json")) as Record<string, string>;
  const later = { "tickscope:draft:later": `{"version":2}` };
  await code(page).waitFor();
  await page.evaluate((items) => void Object.assign(localStorage, items), { ...stored, ...later });
  await page.reload();
  await page.getByRole("heading", { name: "patrol.Altis" }).waitFor();
  await page.getByRole("tab", { name: "radio.sqf", selected: true }).waitFor();
  await page.getByText("Deleted old.sqf").waitFor();
  await seek(page, 8);
  assert.deepEqual(await log(page), ["Grüße", "radio", "console"]);

  const draft = JSON.parse(stored[`tickscope:${stored["tickscope:last-open"]}`] ?? "") as { files: object; settings: string };
  const { scenario } = JSON.parse(await decodeLink(await share(page))) as { scenario: object };
  assert.deepEqual(scenario, { ...(JSON.parse(draft.settings) as object), files: draft.files });
  assert.deepEqual(await page.evaluate(() => ({ ...localStorage })), { ...stored, ...later });
});

pageTest("a draft as release 8218683 stored it opens whole", async (page) => {
  await code(page).waitFor();
  await page.evaluate((items) => void Object.assign(localStorage, items), JSON.parse(fixture("drafts/8218683.json")) as object);
  await page.evaluate(() => sessionStorage.clear());
  await page.reload();
  await page.getByRole("heading", { name: "convoy" }).waitFor();
  await page.getByRole("tab", { name: "radio.sqf", selected: true }).waitFor();
  const scenarioOf = async (link: string) => (JSON.parse(await decodeLink(link)) as { scenario: object }).scenario;
  assert.deepEqual(await scenarioOf(await share(page)), await scenarioOf(fixture("links/8218683.link")));
});

const failures = { dies: "setTimeout(() => { throw new Error('out of memory'); })", hangs: "self.onmessage = null" };
for (const [fate, sabotage] of Object.entries(failures)) {
  pageTest(`a worker that ${fate} is restarted, and the text is kept`, async (page) => {
    await typeScript(page, mine);
    await shows(() => log(page), ["mine"]);
    await page.workers()[0]?.evaluate(`void (${sabotage})`);
    await typeScript(page, `hint "after";`);
    await page.getByText("was restarted").waitFor({ timeout: 60_000 });
    await shows(() => log(page), ["after"]);
  });
}
