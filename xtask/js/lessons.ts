// Gathers www/lessons into pkg/lessons.json, which the page loads on first use. src/features/lessons reads it.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";

const source = "www/lessons";

export function gatherLessons(): void {
  const folders = readdirSync(source, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const names = folders.map(({ name }) => name).sort();
  writeFileSync("pkg/lessons.json", JSON.stringify(names.map((name) => ({ name, files: texts(join(source, name)) }))));
}

function texts(folder: string): Record<string, string> {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.startsWith("."))
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, "/"))
    // Only `tickscope lesson` tries these answers.
    .filter((path) => !/^(non-)?fixes\//.test(path));
  return Object.fromEntries(paths.sort().map((path) => [path, readFileSync(join(folder, path), "utf8")]));
}
