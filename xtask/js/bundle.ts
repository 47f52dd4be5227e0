// Bundles the TypeScript in www/ into pkg/. With --dev the output stays readable.

import { basename } from "node:path";
import { build, type BuildOptions, type Plugin } from "esbuild";
import { gatherLessons } from "./lessons.ts";

const common: BuildOptions = {
  bundle: true,
  minify: !process.argv.includes("--dev"),
  // The oldest browsers that docs/hosting.md promises. esbuild flattens nested rules and adds prefixes for them.
  target: ["es2022", "chrome114", "firefox125", "safari17"],
  logLevel: "warning",
};

/** One entry's bundle, as a module whose default export is that text. */
async function bundledText(entry: string, options: BuildOptions = {}) {
  const { outputFiles } = await build({ ...common, ...options, entryPoints: [entry], write: false });
  return { contents: outputFiles.map((file) => file.text).join(""), loader: "text" as const };
}

/** Styles arrive as text, because the playground adopts them into a shadow root. */
const stylesAsText: Plugin = {
  name: "styles-as-text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, ({ path }) => bundledText(path, { loader: { ".svg": "dataurl" } }));
  },
};

/** The worker arrives as a classic script's text: only a `blob:` URL starts from any origin and from `file:`. */
const workerAsText: Plugin = {
  name: "worker-as-text",
  setup(bundler) {
    bundler.onResolve({ filter: /^tickscope:worker$/ }, () => ({ path: "www/worker.ts", namespace: "worker" }));
    bundler.onLoad({ filter: /./, namespace: "worker" }, ({ path }) =>
      bundledText(path, { format: "iife", define: { "import.meta.url": "self.location.href" } }),
    );
  },
};

/** Few visits need a zip, so that code is a file of its own beside the page's. */
const zipApart: Plugin = {
  name: "zip-apart",
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/project\/zip\.ts$/ }, () => ({ path: "./zip.js", external: true }));
  },
};

/** The page and the embed share one copy of the playground, and the embed's loader fetches the rest when it is needed. */
const sharedApart: Plugin = {
  name: "shared-apart",
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\.?\/(playground|embed\/embedded)\.ts$/ }, ({ path }) => ({
      path: `./${basename(path, ".ts")}.js`,
      external: true,
    }));
  },
};

gatherLessons();
try {
  await build({ ...common, entryPoints: ["www/project/zip.ts"], outdir: "pkg", format: "esm" });
  await build({
    ...common,
    entryPoints: ["www/main.ts", "www/index.ts", "www/playground.ts", "www/embed/embedded.ts", "www/embed/frame.ts"],
    entryNames: "[name]",
    outdir: "pkg",
    format: "esm",
    external: ["node:*"],
    plugins: [stylesAsText, workerAsText, zipApart, sharedApart],
  });
  await build({
    ...common,
    entryPoints: ["www/embed.ts"],
    outdir: "pkg",
    format: "iife",
    plugins: [stylesAsText, sharedApart],
  });
} catch (error) {
  // esbuild has already printed its own errors, with their places.
  if (!(error instanceof Error && "errors" in error)) throw error;
  process.exitCode = 1;
}
