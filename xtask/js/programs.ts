// Finding a program on this machine.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** What the environment variable `setting` names, else the first of `names` on PATH, else the first of `places`. */
export function findProgram(setting: string, names: string[], places: string[]): string | undefined {
  const named = process.env[setting];
  if (named) {
    if (!existsSync(named)) throw new Error(`${setting} is ${named}, which does not exist`);
    return named;
  }
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [...onPath, ...places].find((path) => existsSync(path));
}
