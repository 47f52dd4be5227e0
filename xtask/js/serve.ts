// Serves the repository on the port given, or else on 8080 or, if that is taken, on any free one.

import { startServer } from "./static-server.ts";

/** An embed on another origin needs the built files. The rest of the checkout is nobody else's to read. */
const shared = "pkg/";
const asked = process.argv[2];
try {
  const preferred = startServer({ shared, port: Number(asked ?? 8080) });
  const server = await (asked ? preferred : preferred.catch(() => startServer({ shared })));
  console.log(`Tickscope is at ${server.url} (Ctrl+C stops it)`);
} catch (error) {
  console.error(`Could not serve the playground: ${String(error)}\nChoose another port with --port.`);
  process.exitCode = 1;
}
