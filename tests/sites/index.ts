// Sites that hold embeds, each on an origin of its own, with the package on another.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after } from "node:test";
import type { Locator, Page } from "playwright-core";
import { repository, startServer, type ServerOptions } from "../../xtask/js/static-server.ts";
import { pageTest, type PageOptions } from "../browser/harness/index.ts";

const origins = new Set<string>();
const stops: (() => void)[] = [];
after(() => stops.forEach((stop) => stop()));

export async function serve(options: ServerOptions): Promise<string> {
  const server = await startServer(options);
  stops.push(() => server.close());
  origins.add(new URL(server.url).origin);
  return server.url;
}

export const packageUrl = await serve({ base: "/tickscope/", shared: "pkg/" });

/** The code blocks of one section of docs/embedding.md, with the package's real address. */
export function documented(heading: string): { path: string | undefined; text: string }[] {
  const page = readFileSync(join(repository, "docs/embedding.md"), "utf8");
  const section = page.split(/^## /m).find((each) => each.startsWith(`${heading}\n`));
  assert.ok(section, `docs/embedding.md has no section "${heading}"`);
  return [...section.matchAll(/(?:`([\w./]+)`)?:\n\n(`{3,})\w+\n(.*?\n)\2\n/gs)].map(([, path, , text = ""]) => ({
    path,
    text: text.replaceAll("https://example.org", new URL(packageUrl).origin),
  }));
}

/** The blocks of these sections that are introduced by a file's name. */
export function documentedFiles(...headings: string[]): Record<string, string> {
  return Object.fromEntries(headings.flatMap(documented).flatMap(({ path, text }) => (path ? [[path, text]] : [])));
}

/** Fills target/sites/NAME afresh. */
export function writeSite(name: string, files: Record<string, string>): string {
  const folder = join(repository, "target/sites", name);
  rmSync(folder, { recursive: true, force: true });
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

/** As `pageTest`, but the body opens a site itself, and requests may go to any server that was started here. */
export function siteTest(name: string, body: (page: Page) => Promise<void>, options: PageOptions = {}): void {
  const { expectedErrors } = options;
  const isOurs = (fault: string) => [...origins].some((origin) => fault.startsWith(`another origin: ${origin}/`));
  pageTest(name, body, {
    viewport: { width: 1100, height: 800 },
    ...options,
    startsBlank: true,
    expectedErrors: { test: (fault) => isOurs(fault) || fault.includes("favicon.ico") || !!expectedErrors?.test(fault) },
  });
}

/** Scrolls to an embed. */
export async function embedAt(page: Page, index: number): Promise<Locator> {
  const embed = page.locator("tick-scope").nth(index);
  await embed.evaluate((element) => element.scrollIntoView({ block: "center", behavior: "instant" }));
  return embed;
}

export const logOf = (embed: Locator): Promise<string[]> => embed.locator(".log-line .text").allTextContents();
export const codeOf = (embed: Locator): Promise<string[]> => embed.locator(".cm-line").allTextContents();

export async function frameOf(embed: Locator): Promise<number> {
  return Number((await embed.locator(".frame-number").innerText()).replaceAll(",", ""));
}

export async function retype(embed: Locator, text: string): Promise<void> {
  await embed.locator(".cm-content").click();
  await embed.page().keyboard.press("ControlOrMeta+a");
  await embed.page().keyboard.insertText(text);
}
