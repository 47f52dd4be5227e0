// Gathers www/lessons into one JSON text, which goes into the playground's script and into pkg/lessons.json.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";

const source = "www/lessons";

export function gatherLessons(): string {
  const folders = readdirSync(source, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const names = folders.map(({ name }) => name).sort();
  const json = JSON.stringify(names.map((name) => ({ name, files: texts(join(source, name)) })));
  writeFileSync("pkg/lessons.json", json);
  return json;
}

function texts(folder: string): Record<string, string> {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.startsWith("."))
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, "/"));
  return Object.fromEntries(paths.sort().map((path) => [path, readFileSync(join(folder, path), "utf8")]));
}
