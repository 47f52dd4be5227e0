// Times the page's timeline on a run of a million turns, from a key press to the painted answer.

import type { Page } from "playwright-core";

const TURNS = 1_000_000;
const ZOOMS = 30;
const REPEATS = 7;

/** Sixteen families whose turns vary in length and spacing, so that neighbouring columns seldom look the same. */
const mission = Array.from({ length: 16 }, (_, family) =>
  `for "_i" from 1 to 50 do { 0 spawn { scriptName "family ${family}"; while {true} do { sleep random 0.06 } } };`,
).join("\n");

/** Rows for a table: at each zoom, the median of several redraws. */
export async function timeTimeline(page: Page, url: string): Promise<string[][]> {
  page.setDefaultTimeout(600_000);
  await page.setViewportSize({ width: 1440, height: 900 });
  await page.goto(url);
  await page.locator(".cm-content").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(mission);
  await page.getByRole("button", { name: "Timeline", exact: true }).click();
  await page.getByRole("list", { name: "Lanes" }).getByText("family 0").waitFor();
  const panel = page.locator(".timeline");
  const count = async () => Number((await panel.locator(".timeline-top > span").innerText()).replace(/\D/g, ""));
  for (let press = 0; press < 8; press++) await page.keyboard.press("+");
  while ((await count()) < TURNS) await page.waitForTimeout(200);
  await page.keyboard.press("k");
  await page.locator('.timeline[aria-busy="false"]').waitFor();

  const zooms = await panel.evaluate(
    async (panel, { zooms, repeats }) => {
      const [lanes, canvas] = [panel.querySelector("[role=application]"), panel.querySelector(".timeline-surface canvas")];
      if (!lanes || !(canvas instanceof HTMLCanvasElement)) throw new Error("The timeline has no canvas");
      const press = async (key: string) => {
        await new Promise(requestAnimationFrame);
        await new Promise((resolve) => setTimeout(resolve, 20));
        const start = performance.now();
        await new Promise<void>((resolve) => {
          const observer = new MutationObserver(() => {
            if (panel.ariaBusy !== "false") return;
            observer.disconnect();
            resolve();
          });
          observer.observe(panel, { attributeFilter: ["aria-busy"] });
          lanes.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true, composed: true }));
        });
        // Taking a copy makes the browser finish its painting.
        (await createImageBitmap(canvas)).close();
        return performance.now() - start;
      };
      const found = [];
      // Each redraw is a real one: the view goes one step in, and then back out to the zoom that is timed.
      for (let zoom = 0; zoom < zooms; zoom++) {
        const times = [];
        for (let repeat = 0; repeat < repeats; repeat++) {
          await press("w");
          times.push(await press("s"));
        }
        found.push({ shown: canvas.ariaLabel?.split(" of ")[0] ?? "", time: times.sort((a, b) => a - b)[repeats >> 1] ?? 0 });
        await press("w");
      }
      return found;
    },
    { zooms: ZOOMS, repeats: REPEATS },
  );
  const worst = zooms.reduce((worst, zoom) => (zoom.time > worst.time ? zoom : worst));
  const row = (name: string, { shown, time }: typeof worst) => [name, shown, `${time.toFixed(1)} ms`];
  const name = `timeline, ${(await count()).toLocaleString("en")} turns`;
  return [["Workload", "On screen", "Redraw"], ...zooms.filter((_, index) => index % 4 === 0).map((zoom) => row(name, zoom)), row(`worst of ${ZOOMS} zooms`, worst)];
}
