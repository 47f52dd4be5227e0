// Turns what was thrown, and the browser's words for a worker's death, into a reason that a person can act on.

export const reasonOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Each browser has its own words. Rust's one trap is for a failed allocation, since a worker throws its panics. */
const outOfMemory = /RuntimeError: unreachable|out of memory|allocation failed|(cannot|could not) allocate/i;
const outOfStack = /call stack size|too much recursion/i;
const crash = /RuntimeError|panicked at/;
const longest = 300;

/** A clause with no full stop. A worker that could not even start gives no message. */
export function failureReason(message: string | undefined): string {
  if (!message) return "the browser would not start its worker";
  const words = message
    .replace(/^(Uncaught )?(Error: )?/, "")
    .replace(/\s+/g, " ")
    .slice(0, longest)
    .replace(/[. ]+$/, "");
  if (outOfMemory.test(words)) return "it ran out of memory";
  if (outOfStack.test(words)) return "it ran out of stack";
  return crash.test(words) ? `it crashed (${words})` : words;
}
