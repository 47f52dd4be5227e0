// Marks the running line, and brings it into view when that disturbs nobody.

import { RangeSet, StateEffect, StateField, type Extension } from "@codemirror/state";
import { Decoration, EditorView, gutterLineClass, GutterMarker, ViewPlugin, type ViewUpdate } from "@codemirror/view";

/** The line must rest this long, as it does after a step, before the view follows it. */
const restBeforeFollowing = 200;
/** The view stays where the person scrolled it for this long. */
const restAfterScrolling = 3000;

const moveTo = StateEffect.define<number | undefined>();

const lineStart = StateField.define<number | undefined>({
  create: () => undefined,
  update(start, change) {
    for (const effect of change.effects) if (effect.is(moveTo)) return effect.value;
    return start === undefined ? start : change.newDoc.lineAt(change.changes.mapPos(start)).from;
  },
});

const follower = ViewPlugin.fromClass(
  class {
    private lastScrolled = -Infinity;
    private timer?: number;
    private readonly listening = new AbortController();

    constructor(private readonly view: EditorView) {
      const options = { passive: true, signal: this.listening.signal };
      for (const gesture of ["wheel", "touchmove", "pointerdown"]) {
        view.scrollDOM.addEventListener(gesture, () => (this.lastScrolled = performance.now()), options);
      }
    }

    update({ state, startState }: ViewUpdate): void {
      if (state.field(lineStart) === startState.field(lineStart)) return;
      clearTimeout(this.timer);
      this.timer = window.setTimeout(() => this.follow(), restBeforeFollowing);
    }

    destroy(): void {
      this.listening.abort();
      clearTimeout(this.timer);
    }

    private follow(): void {
      const { state, scrollDOM, hasFocus } = this.view;
      const start = state.field(lineStart);
      if (start === undefined || hasFocus || performance.now() - this.lastScrolled < restAfterScrolling) return;
      // CodeMirror's scrollIntoView would move the whole page as well.
      const { top, bottom } = this.view.lineBlockAt(start);
      if (top < scrollDOM.scrollTop || bottom > scrollDOM.scrollTop + scrollDOM.clientHeight) {
        scrollDOM.scrollTop = top - scrollDOM.clientHeight / 3;
      }
    }
  },
);

const line = Decoration.line({ class: "editor-running" });
const number = new (class extends GutterMarker {
  override elementClass = "editor-running-number";
})();

export const runningLine: Extension = [
  lineStart,
  follower,
  EditorView.decorations.from(lineStart, (start) => Decoration.set(start === undefined ? [] : line.range(start))),
  gutterLineClass.from(lineStart, (start) => RangeSet.of(start === undefined ? [] : number.range(start))),
];

/** Costs next to nothing while the line stays the same. */
export function showRunning(view: EditorView, position: number | undefined): void {
  const { doc } = view.state;
  const start = position === undefined ? undefined : doc.lineAt(Math.min(position, doc.length)).from;
  if (start !== view.state.field(lineStart, false)) view.dispatch({ effects: moveTo.of(start) });
}
