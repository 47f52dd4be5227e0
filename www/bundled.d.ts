// Modules that xtask/js/bundle.ts makes.

declare module "tickscope:worker" {
  /** The text of www/worker.ts, bundled as a classic script. */
  const source: string;
  export default source;
}

declare module "*.css" {
  /** The style sheet's text, with its imports bundled. */
  const text: string;
  export default text;
}
