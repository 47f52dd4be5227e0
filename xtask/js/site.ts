// The static site, put together from the pages at the repository's root and what is in pkg/.

import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { defaultTreeAdapter as tree, html, parse, serialize, type DefaultTreeAdapterTypes as Tree } from "parse5";
import { hashedName, isHashed } from "./hashed.ts";
import { addressOf, elementsOf } from "./html.ts";
import { repository } from "./static-server.ts";

const pages = ["index.html", "embed.html"];
/** Other people's pages load it by this name. */
const embedLoader = "pkg/embed.js";

export const read = (path: string): Buffer => readFileSync(join(repository, path));

export const imageUrl = (path: string): string => `data:image/svg+xml;base64,${read(path).toString("base64")}`;

/** The playground's script and its wasm. */
export function appFiles(): string[] {
  return readdirSync(join(repository, "pkg")).filter(isHashed).map((name) => `pkg/${name}`);
}

/** Content by path. Only the pages and the embed's loader keep their names from one build to the next. */
export function siteFiles(): Map<string, Buffer> {
  const files = new Map([embedLoader, ...appFiles()].map((path) => [path, read(path)]));
  for (const path of pages) {
    const page = parse(read(path).toString());
    for (const address of elementsOf(page).flatMap((element) => addressOf(element) ?? [])) {
      if (address.value.endsWith(".svg")) {
        // A browser asks for the icon again whenever the address changes, and the page must not need the network.
        address.value = imageUrl(address.value);
      } else {
        const content = read(address.value);
        address.value = hashedName(address.value, content);
        files.set(address.value, content);
      }
    }
    if (path === "index.html") preloadScript(page);
    files.set(path, Buffer.from(serialize(page)));
  }
  return files;
}

/** Otherwise the line would be idle for the round trip that fetches the loader. */
function preloadScript(page: Tree.Document): void {
  const head = elementsOf(page).find(({ tagName }) => tagName === "head");
  const script = appFiles().find((path) => path.endsWith(".js"));
  if (!head || !script) throw new Error("pkg/ has no script for the page: run `cargo xtask build`");
  tree.appendChild(head, tree.createElement("link", html.NS.HTML, [{ name: "rel", value: "modulepreload" }, { name: "href", value: script }]));
}

/** Leaves these files in the folder, and no others. */
export function writeFiles(folder: string, files: Map<string, Buffer>): void {
  rmSync(folder, { recursive: true, force: true });
  for (const [path, content] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}
