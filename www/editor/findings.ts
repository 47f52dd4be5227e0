// Tags each finding on its line. Its card, with the evidence and the remedy, opens on hover, on a click or with F8.

import { StateEffect, StateField, type EditorState, type Extension, type Range, type Text } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  hoverTooltip,
  keymap,
  showTooltip,
  WidgetType,
  type DecorationSet,
  type Tooltip,
} from "@codemirror/view";
import { element, prose } from "./dom.ts";

export interface Finding {
  from: number;
  to: number;
  kind: string;
  evidence: string;
  remedy: string;
  frame: number;
}

export const setFindings = StateEffect.define<Finding[]>();
const pin = StateEffect.define<number | null>();
const underline = Decoration.mark({ class: "editor-finding" });

const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(decorations, change) {
    const list = change.effects.find((effect) => effect.is(setFindings))?.value;
    return list ? decorate(list, change.newDoc) : decorations.map(change.changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** A position on the line whose card stays open, until the cursor moves. */
const pinned = StateField.define<number | null>({
  create: () => null,
  update(position, change) {
    for (const effect of change.effects) if (effect.is(pin)) return effect.value;
    return change.docChanged || change.selection ? null : position;
  },
});

/** Its words are drawn by the style sheet, so that they are no part of the code that is copied or read out. */
class Tag extends WidgetType {
  /** All the line's findings of this kind. */
  readonly findings: Finding[] = [];

  constructor(readonly kind: string) {
    super();
  }

  override eq({ kind }: Tag): boolean {
    return kind === this.kind;
  }

  toDOM(view: EditorView): HTMLElement {
    const tag = element("button", "editor-finding-tag");
    Object.assign(tag, { tabIndex: -1, ariaLabel: `Finding: ${this.kind}` });
    tag.dataset["kind"] = this.kind;
    tag.onclick = () => {
      const position = view.posAtDOM(tag);
      view.dispatch({ effects: pin.of(view.state.field(pinned) === position ? null : position) });
    };
    return tag;
  }
}

function decorate(list: Finding[], doc: Text): DecorationSet {
  const ranges: Range<Decoration>[] = [];
  const tags = new Map<string, Tag>();
  for (const finding of list) {
    const line = doc.lineAt(Math.min(finding.from, doc.length));
    const to = Math.min(finding.to, line.to);
    if (finding.from < to) ranges.push(underline.range(finding.from, to));
    const key = `${line.number} ${finding.kind}`;
    const widget = tags.get(key) ?? new Tag(finding.kind);
    if (!tags.has(key)) ranges.push(Decoration.widget({ widget, side: 1 }).range(line.to));
    tags.set(key, widget);
    widget.findings.push(finding);
  }
  return Decoration.set(ranges, true);
}

function tagsBetween(state: EditorState, from: number, to: number): { position: number; finding: Finding }[] {
  const tags: { position: number; finding: Finding }[] = [];
  state.field(marks).between(from, to, (position, _, decoration) => {
    const { widget } = decoration.spec as { widget?: Tag };
    for (const finding of widget?.findings ?? []) tags.push({ position, finding });
  });
  return tags;
}

function findingsAt(state: EditorState, position: number): Finding[] {
  const line = state.doc.lineAt(position);
  return tagsBetween(state, line.from, line.to).map(({ finding }) => finding);
}

export function findings(seek: (frame: number) => void): Extension {
  function draw({ kind, evidence, remedy, frame }: Finding, view: EditorView): HTMLElement {
    const jump = element("button", "button", `Go to frame ${Math.max(frame, 1)}`);
    jump.onclick = () => {
      view.dispatch({ effects: pin.of(null) });
      seek(frame);
    };
    const head = element("p", "finding-head", element("b", "", kind), jump);
    return element("div", "", head, element("p", "", ...prose(evidence)), element("p", "help-note", ...prose(remedy)));
  }

  function cardAt(state: EditorState, position: number | null): Tooltip | null {
    const found = position === null ? [] : findingsAt(state, position);
    if (position === null || found.length === 0) return null;
    const create = (view: EditorView) => ({
      dom: element("div", "help-card finding-card", ...found.map((finding) => draw(finding, view))),
    });
    return { pos: position, create };
  }

  function hover({ state }: EditorView, position: number): Tooltip | null {
    let marked: { pos: number; end: number } | undefined;
    state.field(marks).between(position, position, (pos, end) => void (marked = { pos, end }));
    const card = marked && state.field(pinned) === null ? cardAt(state, position) : null;
    return card && { ...card, ...marked };
  }

  function showNext(view: EditorView): boolean {
    const { state } = view;
    const after = state.field(pinned) ?? state.doc.lineAt(state.selection.main.head).from - 1;
    const tags = tagsBetween(state, 0, state.doc.length);
    const anchor = (tags.find(({ position }) => position > after) ?? tags[0])?.position;
    if (anchor === undefined) {
      view.dispatch({ effects: EditorView.announce.of("This file has no findings.") });
      return true;
    }
    const spoken = findingsAt(state, anchor).map(({ kind, evidence, remedy }) => `${kind}: ${evidence} ${remedy}`);
    const effects = [pin.of(anchor), EditorView.announce.of(spoken.join(" "))];
    view.dispatch({ selection: { anchor }, scrollIntoView: true, effects });
    return true;
  }

  function goToFrame({ state }: EditorView): boolean {
    const [finding] = findingsAt(state, state.selection.main.head);
    if (finding) seek(finding.frame);
    return true;
  }

  return [
    marks,
    pinned,
    showTooltip.compute([marks, pinned], (state) => cardAt(state, state.field(pinned))),
    hoverTooltip(hover, { hideOn: (change) => change.docChanged || change.effects.some((effect) => effect.is(pin)) }),
    keymap.of([
      { key: "F8", run: showNext, shift: goToFrame },
      { key: "Escape", run: (view) => (view.dispatch({ effects: pin.of(null) }), false) },
    ]),
  ];
}
