// Whatever goes wrong, the page keeps answering and the person keeps their text.

import assert from "node:assert/strict";
import { eventually, pageTest } from "./harness/index.ts";
import { button, frame, log, runInConsole, seek, shows, typeScript } from "./playground.ts";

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
