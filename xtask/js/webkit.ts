// Finding the driver of the third browser that the tests use. WebKitGTK stands for Safari, and runs only on Linux.

import { findProgram } from "./programs.ts";

/** The driver, and the program that gives it a screen, if both are installed. */
export function findWebKit(): { driver: string; xvfbRun: string } | undefined {
  const driver = findProgram("TICKSCOPE_WEBKIT_DRIVER", ["WebKitWebDriver"], []);
  const xvfbRun = findProgram("TICKSCOPE_XVFB_RUN", ["xvfb-run"], []);
  return driver && xvfbRun ? { driver, xvfbRun } : undefined;
}
