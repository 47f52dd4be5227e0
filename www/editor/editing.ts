// Keys, history, indentation and line numbers: the parts that are the same in every language.

import {
  copyLineDown,
  copyLineUp,
  deleteLine,
  history,
  historyKeymap,
  indentLess,
  indentMore,
  moveLineDown,
  moveLineUp,
  standardKeymap,
  toggleComment,
} from "@codemirror/commands";
import { indentOnInput, indentService, indentUnit, type IndentContext } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { enclosingBracket } from "./brackets.ts";
import { wrapping } from "./wrapping.ts";

const closingLine = /^\s*[)\]}]/;
/** How long after Escape a Tab still leaves the editor. Any other key ends it sooner. */
const escapeWindow = 60_000;

export function editing(text: string): Extension {
  return [
    lineNumbers(),
    highlightActiveLineGutter(),
    highlightSpecialChars({ addSpecialChars: /\u00a0/ }),
    history(),
    wrapping,
    indentUnit.of(/^(\t| {2}(?=\S)| {4})/m.exec(text)?.[0] ?? "    "),
    indentService.of(indentByBrackets),
    indentOnInput(),
    EditorState.languageData.of(() => [{ indentOnInput: /^\s*[)\]}]$/ }]),
    EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
    keymap.of([
      { key: "Escape", run: releaseTab },
      { key: "Tab", run: indentOrInsert, shift: indentLess },
      { key: "Mod-/", run: toggleComment },
      { key: "Alt-ArrowUp", run: moveLineUp, shift: copyLineUp },
      { key: "Alt-ArrowDown", run: moveLineDown, shift: copyLineDown },
      { key: "Shift-Mod-k", run: deleteLine },
      ...standardKeymap,
      ...historyKeymap,
    ]),
  ];
}

/** One step in from the line that opened the enclosing bracket, or level with it to close. */
function indentByBrackets(context: IndentContext, position: number): number | null {
  const opener = enclosingBracket(context.state, position);
  if (opener === undefined) return null;
  return context.lineIndent(opener, -1) + (closingLine.test(context.textAfterPos(position)) ? 0 : context.unit);
}

function indentOrInsert(view: EditorView): boolean {
  const { state } = view;
  if (state.readOnly || !state.selection.main.empty) return indentMore(view);
  view.dispatch(state.replaceSelection(state.facet(indentUnit)), { scrollIntoView: true, userEvent: "input" });
  return true;
}

function releaseTab(view: EditorView): boolean {
  view.setTabFocusMode(escapeWindow);
  return false;
}

/** Chromium would give the new text the old one's colour as an inline style, which a strict policy reports. */
function typeOverSelection({ inputType, data }: InputEvent, view: EditorView): boolean {
  const { state } = view;
  if (inputType !== "insertText" || !data || view.composing) return false;
  if (state.readOnly || state.selection.main.empty) return false;
  view.dispatch(state.replaceSelection(data), { scrollIntoView: true, userEvent: "input.type" });
  return true;
}
