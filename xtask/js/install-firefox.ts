// Installs Firefox if there is none and we are root, with apt.

import { installWithApt } from "./apt.ts";
import { findFirefox } from "./firefox.ts";

if (!findFirefox()) installWithApt("Firefox", ["firefox-esr"]);
if (!findFirefox()) {
  console.error(
    "Some browser tests need Firefox, and it could not be installed. Install it (on Debian,\n" +
      "`sudo apt-get install firefox-esr`), and put it on PATH or set TICKSCOPE_FIREFOX to the program's path.",
  );
  process.exitCode = 1;
}
