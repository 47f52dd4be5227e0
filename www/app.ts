// All the playground's JavaScript, as one file. The loaders, main.ts and embed.ts, fetch it and call one of these.

export { Embed } from "./embed/embedded.ts";
export { openPage } from "./page.ts";
