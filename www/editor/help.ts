// Completion and hover. Rust chooses and ranks the names; src/features/editor/assist/mod.rs defines these types.

import {
  acceptCompletion,
  autocompletion,
  closeCompletion,
  moveCompletionSelection,
  startCompletion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { Prec, StateEffect, StateField, type EditorState, type Extension } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, showTooltip, type Tooltip } from "@codemirror/view";
import { drawCard, type Card } from "./card.ts";

type Question<Answer> = (path: string, text: string, position: number) => Answer | undefined;

export interface Helper {
  complete: Question<{ typed: number; options: { name: string; kind: string; detail: string; card?: Card }[] }>;
  describe: Question<{ before: number; after: number; card: Card }>;
}

/** The list opens by itself once this much of a word is typed, or any of a member's name. */
const shortestPrefix = 2;

const pin = StateEffect.define<Tooltip | null>();

/** The card that the keyboard asked for. It stays until the cursor moves. */
const pinned = StateField.define<Tooltip | null>({
  create: () => null,
  update(tooltip, change) {
    for (const effect of change.effects) if (effect.is(pin)) return effect.value;
    return change.docChanged || change.selection ? null : tooltip;
  },
  provide: (field) => showTooltip.from(field),
});

export function help(path: string, helper: Helper): Extension {
  function suggest({ state, pos, explicit }: CompletionContext): CompletionResult | null {
    const found = state.readOnly ? undefined : helper.complete(path, state.doc.toString(), pos);
    if (!found) return null;
    const { typed, options } = found;
    const isFinished = options[0]?.name === state.sliceDoc(pos - typed, pos) && options.length === 1;
    const followsArrow = state.sliceDoc(Math.max(0, pos - typed - 2), pos - typed) === "->";
    if (!explicit && ((typed < shortestPrefix && !followsArrow) || isFinished)) return null;
    return {
      from: pos - typed,
      filter: false,
      options: options.map(({ name, kind, detail, card }) => ({
        label: name,
        type: kind,
        detail,
        ...(card && { info: () => drawCard(card) }),
      })),
    };
  }

  function cardAt(state: EditorState, position: number): Tooltip | null {
    const found = helper.describe(path, state.doc.toString(), position);
    if (!found) return null;
    const create = () => ({ dom: drawCard(found.card) });
    return { pos: position - found.before, end: position + found.after, create };
  }

  function pinCard(view: EditorView): boolean {
    const tooltip = cardAt(view.state, view.state.selection.main.head);
    const spoken = tooltip?.create(view).dom.textContent ?? "No command is at the cursor.";
    closeCompletion(view);
    view.dispatch({ effects: [pin.of(tooltip), EditorView.announce.of(spoken)] });
    return true;
  }

  return [
    // Nothing is selected until an arrow key says so, which leaves Enter and Tab their usual work.
    autocompletion({
      override: [suggest],
      selectOnOpen: false,
      defaultKeymap: false,
      icons: false,
      interactionDelay: 0,
      optionClass: ({ type }) => `syntax-${type}`,
    }),
    hoverTooltip((view, position) => (view.state.field(pinned) ? null : cardAt(view.state, position)), {
      hideOnChange: true,
    }),
    pinned,
    EditorView.focusChangeEffect.of((_, focusing) => (focusing ? null : pin.of(null))),
    Prec.high(
      keymap.of([
        { key: "Ctrl-Space", run: startCompletion },
        { key: "ArrowDown", run: moveCompletionSelection(true) },
        { key: "ArrowUp", run: moveCompletionSelection(false) },
        { key: "Enter", run: acceptCompletion },
        { key: "Tab", run: acceptCompletion },
        { key: "F1", run: pinCard },
        { key: "Ctrl-i", run: pinCard },
        { key: "Escape", run: dismiss },
      ]),
    ),
  ];
}

/** Passes the key on, so that Escape and then Tab always leaves the editor. */
function dismiss(view: EditorView): boolean {
  closeCompletion(view);
  view.dispatch({ effects: pin.of(null) });
  return false;
}
