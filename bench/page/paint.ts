// The page's own work for each painted frame, while it plays 1,000 scripts.

import type { Page } from "playwright-core";
import type { Benchmark, Context, Row } from "../measure.ts";
import { players } from "../scaling.ts";
import { workBetweenMarks } from "./tasks.ts";
import { numberIn, open, quantile, setSpeed, typeScript, visit } from "./visit.ts";

const PAINTS = 180;
const SPEEDS = ["1/16 speed", "1/8 speed", "1/4 speed", "Real time", "4× speed", "16× speed"];
const DRAWERS = ["Timeline", "Compare", "Sweep"];

const tenFamilies = (body: string) =>
  Array.from({ length: 10 }, (_, family) =>
    `for "_i" from 1 to 100 do { _i spawn { scriptName format ["family ${family}, %1", _this]; while {true} do {
    ${body} } } };`,
  ).join("\n");

export const missions = {
  // Each frame replaces every row in sight, and the log keeps growing.
  mixed: tenFamilies("(random 0.3) call TS_fnc_work; if (_this == 1) then { systemChat str time }; sleep random 1"),
  // Each frame serves one script, so every row in sight slides.
  busy: tenFamilies("10 call TS_fnc_work"),
};

interface Look {
  drawer?: string | undefined;
  clients?: number;
}

interface Sample {
  name: string;
  mean: number;
  high: number;
}

export const paint: Benchmark = async (context) => {
  const rows: Row[] = [];
  for (const { drawer, clients = 0 } of [{}, { clients: 3 }, ...DRAWERS.map((drawer) => ({ drawer }))] as Look[]) {
    const samples: Sample[] = [];
    for (const [name, script] of Object.entries(missions)) samples.push(...(await play(context, name, script, { drawer, clients })));
    const change = clients > 0 ? `on each of ${clients + 1} machines` : drawer && `with ${drawer} open`;
    const measure = change ? `The same ${change}` : "The page's work for a painted frame, 1,000 scripts";
    const note = samples.map(({ name, mean, high }) => `${name}: ${mean.toFixed(1)}, ${high.toFixed(1)}`).join("; ");
    const worst = (figure: "mean" | "high") => ({ unit: "ms", better: "lower", wasm: Math.max(...samples.map((each) => each[figure])) }) as const;
    rows.push({ measure, ...worst("mean"), must: 8, aim: 4, note: `Mean and 95th percentile in ms. ${note}` });
    rows.push({ measure: "  its 95th percentile", ...worst("high"), must: 16, aim: 8 });
  }
  return rows;
};

function play(context: Context, name: string, script: string, { drawer, clients = 0 }: Look): Promise<Sample[]> {
  return visit(context, {}, async (page) => {
    await typeScript(page, script);
    if (clients > 0) {
      const scenario = { version: 1, arma: { world: { players: players(clients + 1) } }, files: { "init.sqf": script } };
      await open(page, { name: "several.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(scenario)) });
    }
    await setSpeed(page, "Real time");
    await page.locator(".figures").getByText("of 1,000").waitFor();
    if (drawer) await page.getByRole("button", { name: drawer, exact: true }).click();
    if (drawer === "Compare") await page.getByRole("button", { name: /^Pin/ }).click();
    await page.waitForTimeout(2000);
    const samples: Sample[] = [];
    for (const speed of SPEEDS) {
      await setSpeed(page, speed);
      await page.waitForTimeout(500);
      const times = await timePaints(page);
      const mean = times.reduce((sum, time) => sum + time) / times.length;
      samples.push({ name: `${name} at ${speed}`, mean, high: quantile(times, 0.95) });
    }
    return samples;
  });
}

/** A paint is charged with all that the thread did since the one before. */
async function timePaints(page: Page): Promise<number[]> {
  const from = await numberIn(page, ".frame-number");
  const spans = await workBetweenMarks(page, () =>
    page.evaluate(async (paints) => {
      for (let count = 0; count <= paints; count++) {
        await new Promise(requestAnimationFrame);
        performance.mark("bench");
      }
    }, PAINTS),
  );
  if ((await numberIn(page, ".frame-number")) === from) throw new Error("The run is not playing");
  return spans.map((span) => span.page);
}
