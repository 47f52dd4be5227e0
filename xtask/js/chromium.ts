// Finding the browser that the tests drive.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const programNames = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"];
const usualPlaces = [
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

/** The program that TICKSCOPE_CHROMIUM names, else an installed one, else Playwright's own download. */
export function findChromium(): string | undefined {
  const named = process.env.TICKSCOPE_CHROMIUM;
  if (named) {
    if (!existsSync(named)) throw new Error(`TICKSCOPE_CHROMIUM is ${named}, which does not exist`);
    return named;
  }
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = programNames.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [...onPath, ...usualPlaces, chromium.executablePath()].find((path) => existsSync(path));
}
