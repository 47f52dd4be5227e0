// Underlines each diagnostic, and writes its message and hint under its line. A stand-in gets only a quiet tag.

import { StateEffect, StateField, type EditorState, type Range, type Text } from "@codemirror/state";
import { Decoration, EditorView, WidgetType, type DecorationSet } from "@codemirror/view";
import { element, prose } from "./dom.ts";
import { repairButton, repairsOf } from "./repair.ts";

export interface Mark {
  from: number;
  to: number;
  severity: "error" | "warning" | "note";
  message: string;
  hint?: string;
  isStandIn: boolean;
}

/** More than this would bury the code. The rest are still underlined, with their message as a tooltip. */
const messagesPerLine = 2;
const severities = ["error", "warning", "note"];
const standIn = Decoration.mark({ class: "editor-stand-in" });
const standInLine = Decoration.line({ class: "editor-stand-in-line" });

export const setMarks = StateEffect.define<Mark[]>();

/** Each message is kept as a point in its line, which follows edits. `placeMessages` decides where it is drawn. */
interface Marks {
  underlines: DecorationSet;
  messages: DecorationSet;
}

export const marks = StateField.define<Marks>({
  create: () => ({ underlines: Decoration.none, messages: Decoration.none }),
  update(old, { effects, changes, startState }) {
    const list = effects.find((effect) => effect.is(setMarks))?.value;
    if (list) return decorate(list, startState);
    return changes.empty ? old : { underlines: old.underlines.map(changes), messages: old.messages.map(changes) };
  },
  provide: (field) => [
    EditorView.decorations.from(field, ({ underlines }) => underlines),
    EditorView.decorations.compute([field], (state) => placeMessages(state.field(field).messages, state.doc)),
  ],
});

/**
 * CodeMirror learns what was typed by reading the DOM back. It misses a line break that follows a block widget, and
 * invents one for a block widget in mid-line. So a message stands before the next line, after the break, and is placed
 * afresh at every edit. Only under the last line, where there is no break to lose, does it follow its own line.
 */
function placeMessages(messages: DecorationSet, doc: Text): DecorationSet {
  const ranges: Range<Decoration>[] = [];
  messages.between(0, doc.length, (position, _, { spec }) => {
    const { widget } = spec as { widget: Message };
    const { to } = doc.lineAt(position);
    const isLast = to === doc.length;
    ranges.push(Decoration.widget({ widget, block: true, side: isLast ? 1 : -1 }).range(isLast ? to : to + 1));
  });
  return Decoration.set(ranges, true);
}

function decorate(list: Mark[], state: EditorState): Marks {
  const { doc } = state;
  const repairable = new Set(list.every((mark) => mark.isStandIn) ? [] : repairsOf(state).map(({ from }) => from));
  const ranges: Range<Decoration>[] = [];
  const messages: Range<Decoration>[] = [];
  const shown = new Map<number, number>();
  for (const mark of list.toSorted((a, b) => severities.indexOf(a.severity) - severities.indexOf(b.severity))) {
    const line = doc.lineAt(Math.min(mark.from, doc.length));
    // An empty range, such as a missing semicolon's, takes the character beside it. A long one keeps to its first line.
    const from = Math.max(line.from, Math.min(mark.from, line.to - 1));
    const to = Math.min(line.to, Math.max(mark.to, from + 1));
    if (mark.isStandIn) {
      if (from < to) ranges.push(standIn.range(from, to), standInLine.range(line.from));
      continue;
    }
    if (from < to) {
      const attributes = { class: `editor-underline editor-${mark.severity}`, title: mark.message };
      ranges.push(Decoration.mark({ attributes }).range(from, to));
    }
    const count = shown.get(line.number) ?? 0;
    shown.set(line.number, count + 1);
    if (count < messagesPerLine) {
      const widget = new Message(mark, repairable.has(mark.from));
      // It stays behind when Enter is pressed at the line's end.
      messages.push(Decoration.widget({ widget, side: -1 }).range(line.to));
    }
  }
  return { underlines: Decoration.set(ranges, true), messages: Decoration.set(messages, true) };
}

class Message extends WidgetType {
  constructor(
    private readonly mark: Mark,
    private readonly canRepair: boolean,
  ) {
    super();
  }

  override eq({ mark, canRepair }: Message): boolean {
    if (canRepair !== this.canRepair) return false;
    return mark.severity === this.mark.severity && mark.message === this.mark.message && mark.hint === this.mark.hint;
  }

  toDOM(view: EditorView): HTMLElement {
    const { severity, message, hint } = this.mark;
    const label = element("b", "editor-severity", severity);
    const card = element("div", "editor-message-card", label, " ", ...prose(message));
    if (hint) card.append(element("div", "editor-hint", ...prose(hint)));
    if (this.canRepair) card.append(repairButton(view));
    // CodeMirror does not measure margins, so the space around the card is a wrapper's padding.
    return element("div", `editor-message editor-${severity}`, card);
  }
}
