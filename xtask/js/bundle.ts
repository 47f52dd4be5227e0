// Bundles the TypeScript in www/ into pkg/. With --dev the output stays readable.
//
// The playground is two files, its script and its wasm, each named after its content. The three small loaders keep
// their names and hold the names of those two, so whichever loader a browser has, it gets a pair that belongs together.

import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import lightDark from "@csstools/postcss-light-dark-function";
import { build, transform, type BuildOptions, type Plugin } from "esbuild";
import postcss from "postcss";
import { hashedName } from "./hashed.ts";
import { gatherLessons } from "./lessons.ts";

const common: BuildOptions = {
  bundle: true,
  minify: !process.argv.includes("--dev"),
  // The oldest browsers, as www/browsers.ts names them. esbuild flattens nested rules and adds prefixes for them.
  target: ["es2022", "chrome114", "firefox125", "safari17"],
  logLevel: "warning",
};

async function bundled(entry: string, options: BuildOptions): Promise<string> {
  const { outputFiles } = await build({ ...common, ...options, entryPoints: [entry], write: false });
  return outputFiles.map((file) => file.text).join("");
}

/** esbuild cannot lower `light-dark()`. The plugin adds fallbacks for it, in nested rules that need flattening again. */
async function styles(path: string): Promise<string> {
  const whole = await bundled(path, { loader: { ".svg": "dataurl" } });
  const { css } = await postcss(lightDark({ preserve: true })).process(whole, { from: path });
  return (await transform(css, { loader: "css", minify: common.minify, target: common.target })).code;
}

/** Styles arrive as text, because the playground adopts them into a shadow root. */
const stylesAsText: Plugin = {
  name: "styles-as-text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => ({ contents: await styles(path), loader: "text" }));
  },
};

/** Makes `tickscope:NAME`, one of the modules that www/bundled.d.ts declares. */
function virtual(name: string, loader: "js" | "text", contents: string): Plugin {
  return {
    name,
    setup(bundler) {
      bundler.onResolve({ filter: new RegExp(`^tickscope:${name}$`) }, () => ({ path: name, namespace: name }));
      bundler.onLoad({ filter: /./, namespace: name }, () => ({ contents, loader }));
    },
  };
}

function writeHashed(name: string, content: string | Buffer): string {
  const hashed = hashedName(name, content);
  writeFileSync(`pkg/${hashed}`, content);
  return hashed;
}

async function bundleAll(): Promise<void> {
  // What an earlier build left would be packed and published.
  for (const name of readdirSync("pkg")) {
    if (!/^(README\.md|tickscope_wasm)/.test(name)) rmSync(`pkg/${name}`, { recursive: true });
  }

  // Addresses are written out whole, since that is how a user's bundler finds the files.
  const wasm = readFileSync("pkg/tickscope_wasm_bg.wasm");
  const wasmModule = virtual(
    "wasm",
    "js",
    `export const address = () => new URL("./${writeHashed("tickscope.wasm", wasm)}", import.meta.url);
    export const size = ${wasm.length};`,
  );
  // The worker is a classic script's text: only a `blob:` URL starts from any origin and from `file:`.
  const worker = await bundled("www/worker.ts", { format: "iife", define: { "import.meta.url": "self.location.href" } });
  const texts = [virtual("worker", "text", worker), virtual("lessons", "text", gatherLessons())];
  const app = writeHashed("app.js", await bundled("www/app.ts", { format: "esm", plugins: [stylesAsText, wasmModule, ...texts] }));
  const appModule = virtual("app", "js", `export const name = "${app}"; export const load = () => import("./${app}");`);

  const loaders = { ...common, outdir: "pkg", entryNames: "[name]", external: [`./${app}`, "node:*"] };
  const plugins = [stylesAsText, wasmModule, appModule];
  await build({ ...loaders, plugins, format: "esm", entryPoints: ["www/main.ts", "www/embed/frame.ts", "www/index.ts"] });
  await build({ ...loaders, plugins, format: "iife", entryPoints: ["www/embed.ts"] });
}

try {
  await bundleAll();
} catch (error) {
  // esbuild has already printed its own errors, with their places.
  if (!(error instanceof Error && "errors" in error)) throw error;
  process.exitCode = 1;
}
