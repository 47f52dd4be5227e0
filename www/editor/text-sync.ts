// The page owns the text, and each edit comes back from it later. Taking such an echo for a change would wipe out
// whatever was typed meanwhile.

export class TextSync {
  /** Texts that were sent and have not come back, the oldest first. */
  private awaited: string[] = [];

  constructor(private received: string) {}

  sent(text: string): void {
    this.awaited.push(text);
  }

  /** Whether a text from the page is its own change, which the editor must adopt. */
  isNews(text: string): boolean {
    const repeated = text === this.received;
    const echo = this.awaited.indexOf(text);
    this.received = text;
    if (repeated) return false;
    this.awaited = echo < 0 ? [] : this.awaited.slice(echo + 1);
    return echo < 0;
  }
}

/** The one replacement that turns `old` into `text` and leaves their common start and end alone. */
export function difference(old: string, text: string): { from: number; to: number; insert: string } {
  const shortest = Math.min(old.length, text.length);
  let start = 0;
  while (start < shortest && old[start] === text[start]) start++;
  let end = 0;
  while (start + end < shortest && old.at(-1 - end) === text.at(-1 - end)) end++;
  return { from: start, to: old.length - end, insert: text.slice(start, text.length - end) };
}
