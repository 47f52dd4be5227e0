// Links, made and followed as a person would.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import type * as Package from "../../www/index.ts";
import { encodeLink } from "../../www/link.ts";
import { eventually } from "./harness/index.ts";
import { button } from "./playground.ts";

export const fixture = (path: string): string => readFileSync(new URL(`../fixtures/${path}`, import.meta.url), "utf8");

export const linkTo = (scenario: Omit<Package.Scenario, "version">, rest: object = {}): Promise<string> =>
  encodeLink(JSON.stringify({ link: 1, ...rest, scenario: { version: 1, ...scenario } }));

/** Without loading the page again. */
export async function follow(page: Page, fragment: string): Promise<void> {
  await page.evaluate((hash) => void (location.hash = hash), fragment);
}

export async function share(page: Page): Promise<string> {
  await button(page, "Share").click();
  return eventually(async () => {
    const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
    assert.match(link, /#link=/);
    return link;
  });
}

/** Opens an address in a profile that has never seen the playground. */
export async function inFreshProfile(page: Page, address: string, body: (page: Page) => Promise<void>): Promise<void> {
  const fresh = await page.context().browser()?.newPage({ viewport: page.viewportSize() });
  assert.ok(fresh);
  try {
    await fresh.goto(address);
    await body(fresh);
  } finally {
    await fresh.close();
  }
}

/** A line for each frame, with its turns and its log. */
export async function traceOf(scenario: Package.Scenario): Promise<string[]> {
  const { Simulation } = (await import(new URL("../../pkg/index.js", import.meta.url).href)) as typeof Package;
  const simulation = await Simulation.start(scenario);
  const lines = [];
  while (!simulation.done) {
    const { frame, length, turns, log } = simulation.step();
    const parts = [...turns.map((turn) => `${turn.script} ${turn.length} ${turn.end}`), ...log.map(({ text }) => `> ${text}`)];
    lines.push([`${frame}: ${length}`, ...parts].join(" | "));
  }
  return lines;
}
