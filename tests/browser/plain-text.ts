// What keys do to a plain string, which the editor must agree with. The editor indents by itself inside braces and
// after leading spaces, so the edits here keep clear of both.

export interface PlainText {
  text: string;
  cursor: number;
}

export interface Edit {
  keys: string[];
  result: PlainText;
}

const fragments = ["; // two", ";", "x", "_b", '"', "1 + 2", "hint", "é"];
/** Longer lines would wrap, and an arrow key would then stay within one. */
const longestLine = 44;

export const keysFor = (text: string): string[] => Array.from(text, (key) => (key === "\n" ? "Enter" : key));
const times = (count: number, key: string): string[] => Array<string>(count).fill(key);

function splice({ text, cursor }: PlainText, before: number, after: number, insert: string): PlainText {
  const from = Math.max(0, cursor - before);
  return { text: text.slice(0, from) + insert + text.slice(cursor + after), cursor: from + insert.length };
}

/** Goes to `back` characters before the end of a line, which is counted from 0. */
export function moveTo({ text }: PlainText, line: number, back: number): Edit {
  const end = text.split("\n").slice(0, line + 1).join("\n").length;
  const keys = ["Control+Home", ...times(line, "ArrowDown"), "End", ...times(back, "ArrowLeft")];
  return { keys, result: { text, cursor: Math.max(0, end - back) } };
}

export const typing = (old: PlainText, text: string): Edit => ({ keys: keysFor(text), result: splice(old, 0, 0, text) });

/** A move to a line's end, start or middle, and a few edits there. Widgets stand at the ends. */
export function randomEdits(start: PlainText, below: (bound: number) => number): Edit[] {
  const lines = start.text.split("\n");
  const line = below(lines.length);
  const length = lines[line]?.length ?? 0;
  const move = moveTo(start, line, length > 0 && below(4) === 0 ? 1 + below(Math.min(length, 4)) : 0);
  const edits = [move];
  for (let count = 0, now = move.result; count < 3; count++) {
    const edit = randomEdit(now, below);
    if (!isPredictable(now, edit.result)) continue;
    edits.push(edit);
    now = edit.result;
  }
  return edits;
}

function randomEdit(old: PlainText, below: (bound: number) => number): Edit {
  const { text, cursor } = old;
  const reach = Math.min(cursor, 1 + below(6));
  const [select, selected] = [times(reach, "Shift+ArrowLeft"), text.slice(cursor - reach, cursor)];
  const fragment = fragments[below(fragments.length)] ?? "";
  const edits: Edit[] = [
    typing(old, fragment),
    typing(old, fragment),
    { keys: ["ArrowRight", ...keysFor(fragment)], result: splice({ text, cursor: Math.min(cursor + 1, text.length) }, 0, 0, fragment) },
    { keys: ["Enter"], result: splice(old, 0, text.slice(cursor).search(/[^ ]|$/), "\n") },
    { keys: ["Backspace"], result: splice(old, 1, 0, "") },
    { keys: ["Delete"], result: splice(old, 0, 1, "") },
    { keys: [...select, ...keysFor(fragment)], result: splice(old, reach, 0, fragment) },
  ];
  if (reach > 0) {
    const pasteTwice = [...select, "Control+x", "Control+v", "Control+v"];
    edits.push(
      { keys: pasteTwice, result: splice(old, 0, 0, selected) },
      { keys: [...pasteTwice, "Control+z"], result: old },
      { keys: [...pasteTwice, "Control+z", "Control+z", "Control+Shift+Z"], result: old },
    );
  }
  return edits[below(edits.length)] ?? typing(old, fragment);
}

function isPredictable(old: PlainText, { text }: PlainText): boolean {
  const braced = (whole: string) => whole.match(/\{[^}]*\}?|\}/g)?.join();
  return braced(text) === braced(old.text) && text.split("\n").every((line) => line.length <= longestLine && !line.startsWith(" "));
}
