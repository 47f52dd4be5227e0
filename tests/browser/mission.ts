// A small mission, and the ways in which a person hands files to the page.

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { strToU8, zipSync } from "fflate";
import type { Page } from "playwright-core";

export type Files = Record<string, string | Uint8Array>;

export const mission: Files = {
  "init.sqf": `#include "lib\\names.hpp"
[] exec "lib\\radio.sqs";
[] execFSM "guard.fsm";
systemChat GREETING;
while {true} do { sleep 1 };`,
  "lib/names.hpp": Buffer.from('#define GREETING "Grüße"\r\n', "latin1"),
  "lib/radio.sqs": '#again\n~1\ngoto "again"\n',
  "guard.fsm": `class FSM {
  fsmName = "Guard";
  class States {
    class Idle {
      class Links { class Noise { priority = 1; to = "Alert"; condition = "diag_frameNo >= 5"; }; };
    };
    class Alert {
      class Links {
        class Quiet { priority = 0; to = "Idle"; condition = "false"; };
        class Killed { priority = 2; to = "Dead"; condition = "time > 900"; };
      };
    };
    class Dead { class Links {}; };
  };
  initState = "Idle";
  finalStates[] = {"Dead"};
};`,
  "mission.sqm": "version=54;",
  "art/flag.paa": new Uint8Array(3 << 20),
};

const scratch = mkdtempSync(join(tmpdir(), "tickscope-"));
after(() => rmSync(scratch, { recursive: true }));

/** Writes the files into a new folder with this name, and gives its path. */
export function onDisk(name: string, files: Files): string {
  const folder = join(mkdtempSync(join(scratch, "drop-")), name);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

export function fileOnDisk(name: string, content: string | Uint8Array): string {
  return join(onDisk("loose", { [name]: content }), name);
}

export function zipped(files: Files): Buffer {
  const bytes = (content: string | Uint8Array) => (typeof content === "string" ? strToU8(content) : content);
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [`wrap/${path}`, bytes(text)]))));
}

/** Drags paths from the disk onto the code, through the browser's own drag and drop. */
export async function drop(page: Page, ...files: string[]): Promise<void> {
  const box = await page.locator(".editor-code").boundingBox();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x: (box?.x ?? 0) + 90, y: (box?.y ?? 0) + 20, data });
  }
}
