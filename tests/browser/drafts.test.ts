// Drafts in the browser's storage: across reloads and tabs, when storage refuses, and as earlier releases stored them.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { decodeLink } from "../../www/link.ts";
import { eventually, pageTest } from "./harness/index.ts";
import { fixture, follow, linkTo, share } from "./links.ts";
import { drop, onDisk } from "./mission.ts";
import { button, code, log, openExample, runInConsole, seek, shows, typeScript } from "./playground.ts";
import { blockStorage, canFillStorage, fillStorage, isStored, reloadAsks, storeAsRelease, storedWork } from "./storage.ts";

const mine = `hint "mine";`;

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
  await isStored(page, mine);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await typeScript(other, `hint "other tab";`);
  await shows(() => log(other), ["other tab"]);
  await isStored(other, "other tab");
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
  { prepare: blockStorage },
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

pageTest("a project of 30 MB survives a reload straight after typing", async (page) => {
  const text = `// ${"x".repeat(996)}\n`.repeat(2000);
  const headers = Object.fromEntries(Array.from({ length: 15 }, (_, number) => [`${number}.hpp`, text]));
  await drop(page, onDisk("huge", { "init.sqf": mine, ...headers }));
  await isStored(page, mine);
  await typeScript(page, `hint "typed";`);
  assert.equal(await reloadAsks(page), false);
  await shows(() => log(page), ["typed"]);
  await isStored(page, "typed");
  const parts = await storedWork(page);
  assert.equal(parts.filter(([, length]) => length === text.length).length, 15);
});

pageTest(
  "work that the browser's quota refuses is told of, downloaded and asked about, whatever else is opened",
  async (page) => {
    // Random, since the browser compresses what it stores.
    const noise = `// ${randomBytes(1_000_000).toString("base64")}`;
    await drop(page, onDisk("second", { "init.sqf": "", "a.hpp": noise, "b.hpp": noise }));
    await page.getByRole("alert").getByText("“second” is not saved").waitFor();
    await typeScript(page, mine);
    await openExample(page, "Five scripts share 3 ms");
    await typeScript(page, `hint "small";`);
    await shows(() => log(page), ["small"]);
    // Whether the small draft fits is up to the browser.
    const offer = page.getByRole("alert").getByRole("button", { name: /^Download (it|“second”)$/ });
    const [download] = await Promise.all([page.waitForEvent("download"), offer.click()]);
    assert.equal(strFromU8(unzipSync(readFileSync(await download.path()))["second/init.sqf"] ?? new Uint8Array()), mine);
    assert.equal(await reloadAsks(page), true);
  },
  {
    async prepare(page) {
      const session = await page.context().newCDPSession(page);
      await page.route("**/sub-path/", async (route) => {
        await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(route.request().url()).origin, quotaSize: 1e6 });
        await route.continue();
      });
    },
  },
);

pageTest(
  "a download's button keeps its place when more work is refused",
  async (page) => {
    await fillStorage(page, true);
    await drop(page, onDisk("first", { "init.sqf": mine }));
    const offer = await button(page, "Download it").elementHandle();
    const rightEdge = () => offer?.evaluate((element) => element.getBoundingClientRect().right);
    const before = await rightEdge();
    await drop(page, onDisk("second", { "init.sqf": `hint "other";` }));
    await button(page, "Download “second”").waitFor();
    assert.deepEqual([await offer?.textContent(), await rightEdge()], ["Download “first”", before]);
  },
  { prepare: canFillStorage },
);

pageTest(
  "deleting a draft stores what was refused, and has an Undo",
  async (page) => {
    await typeScript(page, mine);
    await isStored(page, mine);
    await openExample(page, "Five scripts share 3 ms");
    await fillStorage(page, true);
    await typeScript(page, `hint "latest";`);
    await page.getByText("storage is blocked or full").waitFor();
    await fillStorage(page, false);
    await button(page, "Examples").click();
    await button(page, "Delete this draft").click();
    await page.getByText("storage is blocked or full").waitFor({ state: "detached" });
    await button(page, "Undo").click();
    assert.equal(await reloadAsks(page), false);
    await shows(() => log(page), ["latest"]);
    await button(page, "Examples").click();
    await page.getByRole("button", { name: mine }).waitFor();
  },
  { prepare: canFillStorage },
);

pageTest("a link comes back after another view and a reload, and is no draft", async (page) => {
  await code(page).waitFor();
  await follow(page, await linkTo({ files: { "init.sqf": mine } }, { view: "hordes" }));
  await shows(() => log(page), ["mine"]);
  await button(page, "ZQuest frame").click();
  await button(page, "Hordes").click();
  await page.reload();
  await shows(() => log(page), ["mine"]);
  assert.deepEqual(await storedWork(page), []);
});

pageTest("acting after stepping back says what it dropped, and Undo brings that back", async (page) => {
  await typeScript(page, "sleep 100;");
  await seek(page, 9);
  await runInConsole(page, `hint "later"`);
  await shows(() => log(page), ["later"]);
  await seek(page, 3);
  await runInConsole(page, `hint "earlier"`);
  await page.getByRole("alert").filter({ hasText: "Dropped 1 later action." }).getByText("Undo").click();
  await seek(page, 12);
  await shows(() => log(page), ["later"]);
});

pageTest("Compare's pin survives a reload", async (page) => {
  await typeScript(page, mine);
  await button(page, "Compare").click();
  await button(page, "Pin this run").click();
  await typeScript(page, `hint "changed";`);
  await page.reload();
  await button(page, "Compare").click();
  await button(page, "Swap").click();
  await shows(() => code(page).innerText(), mine);
});

pageTest("a draft of format 1 opens whole, and one of a later format is left as it is", async (page) => {
  const stored = JSON.parse(fixture("drafts/version-1.json")) as Record<string, string>;
  const later = { "tickscope:draft:later": `{"version":2}` };
  await storeAsRelease(page, { ...stored, ...later });
  await shows(() => page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("draft:"))), Object.keys(later));
  await page.reload();
  await page.getByRole("heading", { name: "patrol.Altis" }).waitFor();
  await page.getByRole("tab", { name: "radio.sqf", selected: true }).waitFor();
  await page.getByText("Deleted old.sqf").waitFor();
  await seek(page, 8);
  assert.deepEqual(await log(page), ["Grüße", "radio", "console"]);

  const draft = JSON.parse(stored[`tickscope:${stored["tickscope:last-open"]}`] ?? "") as { files: object; settings: string };
  const { scenario } = JSON.parse(await decodeLink(await share(page))) as { scenario: object };
  assert.deepEqual(scenario, { ...(JSON.parse(draft.settings) as object), files: draft.files });
});

pageTest("a draft as release 8218683 stored it opens whole", async (page) => {
  await storeAsRelease(page, JSON.parse(fixture("drafts/8218683.json")) as object);
  await page.getByRole("heading", { name: "convoy" }).waitFor();
  await page.getByRole("tab", { name: "radio.sqf", selected: true }).waitFor();
  const scenarioOf = async (link: string) => (JSON.parse(await decodeLink(link)) as { scenario: object }).scenario;
  assert.deepEqual(await scenarioOf(await share(page)), await scenarioOf(fixture("links/8218683.link")));
});
