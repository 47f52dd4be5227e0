// Writes the static site and the single-file page from what is in pkg/.

import { mkdirSync, writeFileSync } from "node:fs";
import { singleFile } from "./single-file.ts";
import { siteFiles, writeFiles } from "./site.ts";

const files = siteFiles();
writeFiles("dist", files);
console.log(`dist/ is the site, in ${files.size} files`);

const page = await singleFile();
mkdirSync("target", { recursive: true });
writeFileSync("target/tickscope.html", page);
console.log(`target/tickscope.html is the playground in one file of ${(page.length / 1e6).toFixed(1)} MB`);
