// Modules that xtask/js/bundle.ts makes.

declare module "tickscope:worker" {
  /** The text of www/worker.ts, bundled as a classic script. */
  const source: string;
  export default source;
}

declare module "tickscope:lessons" {
  /** The folders of www/lessons, as JSON. */
  const json: string;
  export default json;
}

declare module "tickscope:wasm" {
  /** Where this build's wasm is. */
  export function address(): URL;
  /** In bytes. */
  export const size: number;
}

declare module "tickscope:app" {
  /** The name of this build's bundle of www/app.ts, which is beside the loaders. */
  export const name: string;
  export function load(): Promise<typeof import("./app.ts")>;
}

declare module "*.css" {
  /** The style sheet's text, with its imports bundled. */
  const text: string;
  export default text;
}
