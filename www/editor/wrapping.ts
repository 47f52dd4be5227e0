// Wraps long lines, and hangs each continuation under its line's start so that blocks keep their shape.

import { countColumn, RangeSetBuilder, type Extension } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin, type DecorationSet, type ViewUpdate } from "@codemirror/view";

/** In columns. Deeper than this would leave a phone no room for the code. */
const deepestHang = 16;

export const wrapping: Extension = [
  EditorView.lineWrapping,
  ViewPlugin.define(
    (view) => ({
      decorations: hang(view),
      update(update: ViewUpdate) {
        if (update.docChanged || update.viewportChanged) this.decorations = hang(view);
      },
    }),
    { decorations: (plugin) => plugin.decorations },
  ),
];

function hang({ state: { doc, tabSize }, viewport }: EditorView): DecorationSet {
  const builder = new RangeSetBuilder<Decoration>();
  for (let position = viewport.from; position <= viewport.to; ) {
    const { from, to, text } = doc.lineAt(position);
    const indent = countColumn(/^\s*/.exec(text)?.[0] ?? "", tabSize);
    // Tab stops move with the hang, so a line with tabs hangs by whole stops.
    const columns = text.includes("\t") ? indent - (indent % tabSize) + tabSize : indent + 2;
    builder.add(from, from, Decoration.line({ attributes: { style: `--hang: ${Math.min(columns, deepestHang)}ch` } }));
    position = to + 1;
  }
  return builder.finish();
}
