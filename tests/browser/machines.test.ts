// Several machines in the page: adding them, choosing one, and finding what happened on each.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { eventually, pageTest } from "./harness/index.ts";
import { follow, inFreshProfile, linkTo, share } from "./links.ts";
import { button, enter, log, runInConsole, seek, shows } from "./playground.ts";

const still = { reducedMotion: "reduce" } as const;
const strip = (page: Page) => page.getByRole("group", { name: "Machines" });
const machine = (page: Page, name: string) => strip(page).getByRole("button", { name: new RegExp(`^${name}`) });
const rates = (page: Page) => strip(page).locator(".machines-rate").allTextContents();
const titles = (page: Page) => page.locator(".stage-head h2").allTextContents();

const script = `if (isServer) then { points = 5 };
systemChat format ["%1 has %2", clientOwner, missionNamespace getVariable ["points", "nothing"]];
while {true} do { sleep 1 };`;

async function open(page: Page, arma: object = {}, code = script): Promise<void> {
  await follow(page, await linkTo({ files: { "init.sqf": code }, arma }, { title: "Scores", frame: 10 }));
  await page.getByRole("heading", { name: "Scores" }).waitFor();
}

pageTest("a person adds machines, slows one, and lets players come and go", async (page) => {
  await open(page);
  await shows(() => log(page), ["2 has 5"]);
  assert.equal(await strip(page).count(), 0);

  await button(page, "1 machine").click();
  await page.getByLabel("The game is").selectOption("dedicated");
  await shows(() => log(page), ["2 has 5", "3 has nothing"]);
  await enter(page, "Clients", "101");
  await page.getByRole("alert").getByText("from 0 to 100").waitFor();
  await enter(page, "Clients", "2");
  await machine(page, "client 2").click();
  await enter(page, "Its FPS", "10");
  await shows(() => rates(page), ["50 FPS", "50 FPS", "10 FPS"]);
  await shows(() => titles(page), ["Frame 2 on client 2"]);

  await button(page, "Join now").click();
  await shows(async () => (await log(page)).length, 4);
  await button(page, "Leave now").click();
  await shows(() => rates(page), ["50 FPS", "50 FPS", "left", "50 FPS"]);
  await strip(page).getByText("client 2 left in frame 12, so this is the server").waitFor();

  await page.getByLabel("The game is").selectOption("single player");
  await strip(page).waitFor({ state: "detached" });
}, still);

pageTest("the console runs on the chosen machine, and Watch shows the copies until they agree", async (page) => {
  await open(page, { mode: "dedicated", network: { latencyMs: 200 } });
  await page.getByRole("tab", { name: "Watch" }).click();
  await page.getByRole("searchbox", { name: "Variable to watch" }).fill("points");
  const copies = page.getByRole("group", { name: "On each machine" });
  await shows(() => copies.getByRole("button").allTextContents(), ["server 5", "client 1 nil"]);

  await copies.getByRole("button", { name: "client 1" }).click();
  await page.getByPlaceholder("Run a line on client 1").waitFor();
  await runInConsole(page, `points = 7; publicVariable "points"`);
  await shows(() => copies.getByRole("button").allTextContents(), ["server 5", "client 1 7"]);
  await strip(page).getByText("points from client 1 reaches server in").waitFor();
  await seek(page, 30);
  await copies.getByText("The same on every machine").waitFor();
}, still);

pageTest("a client's error shows while the server does, and leads to that client", async (page) => {
  await open(page, { mode: "dedicated" }, `systemChat str isServer; if (!isServer) then { 1 + objNull }; sleep 9`);
  const error = page.locator(".problems.pinned .problem");
  await error.getByText("client 1").waitFor();
  await error.getByRole("button", { name: "Go to frame 1" }).click();
  await shows(() => titles(page), ["Frame 1 on client 1"]);

  await page.locator(".log-line").getByRole("button", { name: "client 1" }).click();
  await shows(() => log(page), ["false"]);
  await button(page, "Show all").click();
  await shows(() => log(page), ["true", "false"]);
}, still);

pageTest("two queues stand side by side, and a link brings both back", async (page) => {
  await open(page, { machines: { "client 1": { fps: 100 } } });
  await page.getByLabel("Machine beside it").selectOption("client 1");
  await shows(() => titles(page), ["Frame 10 on server", "Frame 20 on client 1"]);
  await machine(page, "client 1").click();
  await button(page, "Next turn").click();
  const expected = ["Frame 21 on client 1", "Frame 11 on server"];
  await shows(() => titles(page), expected);
  await inFreshProfile(page, await share(page), (fresh) => shows(() => titles(fresh), expected));
}, still);

pageTest("a hundred machines are bars with a list, and few messages are drawn", async (page) => {
  await open(page, { machines: { "client 99": {} } }, `while {isServer} do { n = time; publicVariable "n"; sleep 0.01 }; sleep 9`);
  await page.getByLabel("Machine shown").selectOption("client 77");
  await shows(() => titles(page), ["Frame 10 on client 77"]);
  assert.equal(await page.locator(".machines-bars i").count(), 100);
  await eventually(async () => {
    const dots = await page.locator(".machines-wire i").count();
    assert.ok(dots > 0 && dots <= 24, `${dots} dots`);
  });
}, still);
