// Mends code that was pasted from a forum. src/pasted decides what to change.

import { isolateHistory } from "@codemirror/commands";
import { Facet, type EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { element } from "./dom.ts";

export interface Repair {
  from: number;
  to: number;
  insert: string;
}

const finder = Facet.define<(text: string) => Repair[]>();

export function repairing(find: (text: string) => Repair[]): Extension {
  return [finder.of(find), keymap.of([{ key: "Mod-.", run: repair }])];
}

export function repairsOf(state: EditorState): Repair[] {
  return state.readOnly ? [] : state.facet(finder).flatMap((find) => find(state.doc.toString()));
}

export function repairButton(view: EditorView): HTMLElement {
  const isApple = /Mac|iP/.test(navigator.platform);
  const key = element("kbd", "", isApple ? "⌘." : "Ctrl+.");
  key.ariaHidden = "true";
  const button = element("button", "button editor-repair", "Repair this file", key);
  button.ariaKeyShortcuts = isApple ? "Meta+." : "Control+.";
  button.addEventListener("click", () => {
    repair(view);
    view.focus();
  });
  return button;
}

function repair(view: EditorView): boolean {
  const changes = repairsOf(view.state);
  if (changes.length === 0) return false;
  const effects = EditorView.announce.of(`Repaired ${changes.length} pasted character${changes.length > 1 ? "s" : ""}.`);
  view.dispatch({ changes, effects, annotations: isolateHistory.of("full"), userEvent: "input.repair" });
  return true;
}
