// Finding the browser that the tests and benchmarks drive.

import { chromium } from "playwright-core";
import { findProgram } from "./programs.ts";

const programNames = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"];
const usualPlaces = [
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

/** The program that TICKSCOPE_CHROMIUM names, else an installed one, else Playwright's own download. */
export function findChromium(): string | undefined {
  return findProgram("TICKSCOPE_CHROMIUM", programNames, [...usualPlaces, chromium.executablePath()]);
}

/**
 * The same engine without the browser's window, unless TICKSCOPE_CHROMIUM names another program. A whole Chromium builds
 * a window and its toolbar for each fresh profile, even when headless, which costs more than opening the playground.
 */
export function findHeadlessShell(): string | undefined {
  return findProgram("TICKSCOPE_CHROMIUM", ["chromium-headless-shell", "chrome-headless-shell"], []);
}
