// Asks to watch the variable at the cursor.

import type { Extension } from "@codemirror/state";
import { keymap, type EditorView } from "@codemirror/view";

/** A member such as `Hero->HitBy[0]`, or else a plain name. */
const names = /\w+->\w+(\[\d+\])?|[A-Za-z_]\w*(::\w+)*/g;

export function watching(watch: (name: string) => void): Extension {
  function run({ state }: EditorView): boolean {
    const { head } = state.selection.main;
    const line = state.doc.lineAt(head);
    const column = head - line.from;
    const found = [...line.text.matchAll(names)].find(({ index, 0: name }) => index + name.length >= column);
    if (found && found.index <= column) watch(found[0]);
    return true;
  }
  return keymap.of([{ key: "F9", run }]);
}
