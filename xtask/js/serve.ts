// Serves the repository on the port given, or else on 8080 or, if that is taken, on any free one.

import { startServer } from "./static-server.ts";

const asked = process.argv[2];
try {
  const preferred = startServer({ port: Number(asked ?? 8080) });
  const server = await (asked ? preferred : preferred.catch(() => startServer()));
  console.log(`Tickscope is at ${server.url} (Ctrl+C stops it)`);
} catch (error) {
  console.error(`Could not serve the playground: ${String(error)}\nChoose another port with --port.`);
  process.exitCode = 1;
}
