// The size of the site, and how soon a first visit shows it.

import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Browser } from "playwright-core";
import { siteFiles, writeFiles } from "../../xtask/js/site.ts";
import { repository, startServer } from "../../xtask/js/static-server.ts";
import type { Benchmark } from "../measure.ts";
import { median, REPEATS } from "../timing.ts";

/** 10 Mbit/s in bytes a second, and a round trip in milliseconds. */
const NETWORK = { offline: false, downloadThroughput: 1_250_000, uploadThroughput: 1_250_000, latency: 40 };

export const download: Benchmark = async ({ browser }) => {
  const files = [...siteFiles()].map(([path, content]) => ({ path, packed: gzipSync(content, { level: 9 }) }));
  const root = join(repository, "target/bench-site");
  writeFiles(root, new Map(files.map(({ path, packed }) => [`${path}.gz`, packed])));
  const server = await startServer({ root });
  const visits: Visit[] = [];
  try {
    while (visits.length < REPEATS) visits.push(await firstVisit(browser, server.url));
  } finally {
    server.close();
  }

  const sizes = files.map(({ path, packed }) => ({ path, size: packed.length / 1000 })).sort((a, b) => b.size - a.size);
  const note = sizes.map(({ path, size }) => `${path} ${size.toFixed(1)} KB`).join(", ");
  const [time, weight] = [{ unit: "ms", better: "lower" }, { unit: "KB", better: "lower" }] as const;
  return [
    { ...time, measure: "First paint at 10 Mbit/s", must: 500, aim: 300, wasm: median(visits.map(({ painted }) => painted)) },
    { ...time, measure: "The opening example playing", must: 2500, aim: 1500, wasm: median(visits.map(({ playing }) => playing)) },
    { ...weight, measure: "The whole site, gzipped", must: 1800, aim: 1200, wasm: sizes.reduce((sum, { size }) => sum + size, 0), note },
    { ...weight, measure: "The embed's loader, gzipped", must: 3, wasm: sizes.find(({ path }) => path === "pkg/embed.js")?.size },
  ];
};

/** In milliseconds from the start of the navigation. */
interface Visit {
  painted: number;
  playing: number;
}

async function firstVisit(browser: Browser, url: string): Promise<Visit> {
  const profile = await browser.newContext({ viewport: { width: 1440, height: 900 } });
  try {
    const page = await profile.newPage();
    const devTools = await profile.newCDPSession(page);
    await devTools.send("Network.enable");
    await devTools.send("Network.emulateNetworkConditions", NETWORK);
    await page.goto(url, { waitUntil: "commit" });
    // The page takes the times itself, so that they leave out the way to this process.
    const visit = await page.waitForFunction(() => {
      const shadow = document.getElementById("playground")?.shadowRoot;
      const isPlaying = /[1-9]/.test(shadow?.querySelector(".frame-number")?.textContent ?? "") && shadow?.querySelector('[aria-label="Pause"]');
      const [paint] = performance.getEntriesByName("first-contentful-paint");
      return isPlaying && paint && { painted: paint.startTime, playing: performance.now() };
    });
    return (await visit.jsonValue()) as Visit;
  } finally {
    await profile.close();
  }
}
