// Finding the second browser that the tests drive.

import { findProgram } from "./programs.ts";

const programNames = ["firefox-esr", "firefox", "firefox.exe"];
const usualPlaces = ["/Applications/Firefox.app/Contents/MacOS/firefox", "C:\\Program Files\\Mozilla Firefox\\firefox.exe"];

/** The program that TICKSCOPE_FIREFOX names, else an installed one. */
export function findFirefox(): string | undefined {
  return findProgram("TICKSCOPE_FIREFOX", programNames, usualPlaces);
}
