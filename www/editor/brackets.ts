// Pairs brackets by their tokens. CodeMirror's own matcher needs a syntax tree to skip strings and comments.

import type { EditorState, Extension } from "@codemirror/state";
import { Decoration, EditorView, type DecorationSet } from "@codemirror/view";
import { tokensOf } from "./tokens.ts";

const openers = "([{";
const closers = ")]}";
/** Bounds the work of one cursor move in a huge file. */
const searchedTokens = 20_000;
const matched = Decoration.mark({ class: "editor-bracket-match" });

export const bracketMatching: Extension = EditorView.decorations.compute(["doc", "selection"], pairAtCursor);

/** The position of the innermost bracket that is open at `position`. */
export function enclosingBracket(state: EditorState, position: number): number | undefined {
  return firstUnpaired(state, tokensOf(state).indexAfter(position) - 1, -1);
}

function pairAtCursor(state: EditorState): DecorationSet {
  const { head, empty } = state.selection.main;
  const tokens = tokensOf(state);
  for (const position of empty ? [head - 1, head] : []) {
    const index = tokens.indexAfter(position);
    const token = tokens.at(index);
    if (token?.kind !== "bracket" || token.from !== position) continue;
    const step = opens(state, position) ? 1 : -1;
    const partner = firstUnpaired(state, index + step, step);
    if (partner === undefined || shape(state, partner) !== shape(state, position)) continue;
    return Decoration.set([matched.range(position, position + 1), matched.range(partner, partner + 1)], true);
  }
  return Decoration.none;
}

/** Walks from a token, over whole pairs, to the first bracket that faces back. */
function firstUnpaired(state: EditorState, start: number, step: 1 | -1): number | undefined {
  const tokens = tokensOf(state);
  let depth = 0;
  for (let count = 0, token; count < searchedTokens && (token = tokens.at(start + step * count)); count++) {
    if (token.kind !== "bracket") continue;
    depth += opens(state, token.from) ? step : -step;
    if (depth < 0) return token.from;
  }
  return undefined;
}

function opens(state: EditorState, position: number): boolean {
  return openers.includes(state.sliceDoc(position, position + 1));
}

function shape(state: EditorState, position: number): number {
  return (openers + closers).indexOf(state.sliceDoc(position, position + 1)) % openers.length;
}
