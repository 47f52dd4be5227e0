// Folds index.html and all that it loads into one page, which works from disk with no network.

import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { defaultTreeAdapter as tree, html, parse, serialize, type DefaultTreeAdapterTypes as Tree } from "parse5";
import { addressOf, attribute, directivesOf, elementsOf, isPolicy } from "./html.ts";
import { appFiles, imageUrl, read } from "./site.ts";
import { repository } from "./static-server.ts";

export async function singleFile(): Promise<string> {
  const page = parse(read("index.html").toString());
  const elements = elementsOf(page);
  const policy = elements.find(isPolicy);
  const body = elements.find(({ tagName }) => tagName === "body");
  if (!policy || !body) throw new Error("index.html has no Content-Security-Policy");

  const allowed = directivesOf(policy);
  const inline = (old: Tree.Element, tag: "script" | "style", text: string) => {
    allowed.get(`${tag}-src`)?.push(`'sha256-${createHash("sha256").update(text).digest("base64")}'`);
    replace(old, create(tag, tag === "script" ? { type: "module" } : {}, text));
  };

  for (const element of elements) {
    const address = addressOf(element);
    if (!address) continue;
    const path = address.value;
    const role = attribute(element, "rel") ?? element.tagName;
    if (role === "script") {
      inline(element, "script", await bundled(path));
    } else if (role === "stylesheet") {
      inline(element, "style", await bundled(path));
    } else if (path.endsWith(".svg")) {
      address.value = imageUrl(path);
    } else {
      throw new Error(`index.html loads ${path} in a way that xtask/js/single-file.ts cannot take in`);
    }
  }

  // www/assets.ts reads this.
  for (const path of appFiles().filter((file) => file.endsWith(".wasm"))) {
    const attributes = { type: "application/gzip", "data-tickscope-wasm": "" };
    tree.appendChild(body, create("script", attributes, gzipSync(read(path), { level: 9 }).toString("base64")));
  }
  replace(policy, create("meta", { "http-equiv": "Content-Security-Policy", content: withoutSelf(allowed) }));
  return serialize(page);
}

/** A script or a style sheet with its imports, fit to stand inside a page. */
async function bundled(path: string): Promise<string> {
  const { outputFiles } = await build({
    absWorkingDir: repository,
    entryPoints: [`./${path}`],
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    loader: { ".svg": "dataurl" },
    write: false,
  });
  // esbuild escapes closing tags, but after the opening of a comment a browser may read past the real one.
  return outputFiles.map(({ text }) => text.replaceAll("<!--", "\\x3C!--")).join("");
}

/** The page needs nothing from its folder, so it is allowed nothing there. */
function withoutSelf(allowed: Map<string, string[]>): string {
  const others = (sources: string[]) => sources.filter((source) => source !== "'self'").join(" ") || "'none'";
  return [...allowed].map(([name, sources]) => `${name} ${others(sources)}`).join("; ");
}

function create(tag: string, attributes: Record<string, string>, text?: string): Tree.Element {
  const list = Object.entries(attributes).map(([name, value]) => ({ name, value }));
  const element = tree.createElement(tag, html.NS.HTML, list);
  if (text) tree.insertText(element, text);
  return element;
}

function replace(old: Tree.Element, element: Tree.Element): void {
  if (old.parentNode) tree.insertBefore(old.parentNode, element, old);
  tree.detachNode(old);
}
