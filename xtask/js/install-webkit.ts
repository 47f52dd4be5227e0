// Installs WebKit's driver and a virtual screen if they are missing and we are root, with apt.

import { installWithApt } from "./apt.ts";
import { findWebKit } from "./webkit.ts";

if (process.platform === "linux") {
  if (!findWebKit()) installWithApt("WebKit", ["webkit2gtk-driver", "xvfb", "xauth"]);
  if (!findWebKit()) {
    console.error(
      "Some browser tests need WebKit, and it could not be installed. Install its driver and xvfb-run (on Debian,\n" +
        "`sudo apt-get install webkit2gtk-driver xvfb xauth`), and put both on PATH.",
    );
    process.exitCode = 1;
  }
}
