// File names that follow from content. Such a file never changes, so no cache can hand out another build's.

import { createHash } from "node:crypto";

/** `pkg/app.js` becomes `pkg/app-0123456789abcdef.js`. */
export function hashedName(path: string, content: string | Buffer): string {
  return path.replace(/(?=\.\w+$)/, `-${createHash("sha256").update(content).digest("hex").slice(0, 16)}`);
}

export function isHashed(path: string): boolean {
  return /-[0-9a-f]{16}\.\w+$/.test(path);
}
