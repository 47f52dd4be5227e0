// Finds the files of the static site, by following what its pages load. Paths start at the repository's root.

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { parse } from "parse5";
import { attribute, elementsOf } from "./html.ts";
import { repository } from "./static-server.ts";

/** Other people's pages load this one. */
const embedLoader = "pkg/embed.js";

export const read = (path: string): Buffer => readFileSync(join(repository, path));
const isFile = (path: string) => existsSync(join(repository, path)) && statSync(join(repository, path)).isFile();

export function siteFiles(): string[] {
  const pages = readdirSync(repository).filter((name) => name.endsWith(".html"));
  return reachedFrom([...pages, ...[embedLoader].filter(isFile)]);
}

/** These files and all that they load, at any depth. */
export function reachedFrom(entries: string[]): string[] {
  const found = new Set(entries);
  for (const path of found) for (const next of loadedBy(path)) found.add(next);
  return [...found].sort();
}

function loadedBy(path: string): string[] {
  const resolve = (address: string) => posix.join(posix.dirname(path), address.replace(/[?#].*/, ""));
  const isLocal = (address: string) => !/^([a-z]+:|#)/.test(address);
  const matches = (pattern: RegExp) => [...read(path).toString().matchAll(pattern)].map((match) => match[1] ?? "");

  switch (posix.extname(path)) {
    case ".html":
      return elementsOf(parse(read(path).toString()))
        .flatMap((element) => attribute(element, element.tagName === "link" ? "href" : "src") ?? [])
        .filter(isLocal)
        .map(resolve);
    case ".css":
      return matches(/(?:url\(\s*["']?|@import\s*["'])([^"')]+)/g).filter(isLocal).map(resolve);
    case ".js":
      // A script loads each built file whose name it has in quotes, by `import` or through www/assets.ts.
      return matches(/["'`]([\w./-]+\.\w+)(?=["'`])/g)
        .map(resolve)
        .filter((named) => named.startsWith("pkg/") && isFile(named));
    default:
      return [];
  }
}
