// Colours the visible text with the tokens that Rust finds.

import { Facet, RangeSetBuilder, StateField, type EditorState, type Extension } from "@codemirror/state";
import { Decoration, ViewPlugin, type DecorationSet, type EditorView, type ViewUpdate } from "@codemirror/view";

export interface Tokenizer {
  kinds: string[];
  tokenize: (text: string) => Uint32Array;
}

export interface Token {
  from: number;
  to: number;
  kind: string;
}

export class Tokens {
  constructor(
    private readonly packed: Uint32Array = new Uint32Array(),
    private readonly kinds: string[] = [],
  ) {}

  at(index: number): Token | undefined {
    const [from, to, kind] = [0, 1, 2].map((part) => this.packed[3 * index + part]);
    if (from === undefined || to === undefined || kind === undefined) return undefined;
    return { from, to, kind: this.kinds[kind] ?? "" };
  }

  /** The index of the first token that ends after `position`. */
  indexAfter(position: number): number {
    let [low, high] = [0, this.packed.length / 3];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.packed[3 * middle + 1] ?? 0) > position) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}

export function highlighting(source: Tokenizer): Extension {
  return [tokenizer.of(source), tokenField, painter];
}

export function tokensOf(state: EditorState): Tokens {
  return state.field(tokenField, false) ?? noTokens;
}

const noTokens = new Tokens();
const tokenizer = Facet.define<Tokenizer, Tokenizer | undefined>({ combine: (sources) => sources[0] });

const tokenField = StateField.define<Tokens>({
  create: tokenize,
  update: (tokens, change) => (change.docChanged || change.reconfigured ? tokenize(change.state) : tokens),
});

function tokenize(state: EditorState): Tokens {
  const source = state.facet(tokenizer);
  return new Tokens(source?.tokenize(state.doc.toString()), source?.kinds);
}

const painter = ViewPlugin.define(
  (view) => ({
    decorations: paint(view),
    update(update: ViewUpdate) {
      if (update.viewportChanged || tokensOf(update.state) !== tokensOf(update.startState)) {
        this.decorations = paint(view);
      }
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);

function paint(view: EditorView): DecorationSet {
  const tokens = tokensOf(view.state);
  const builder = new RangeSetBuilder<Decoration>();
  for (const { from, to } of view.visibleRanges) {
    for (let index = tokens.indexAfter(from), token; (token = tokens.at(index)) && token.from < to; index++) {
      const colour = Decoration.mark({ class: `syntax-${token.kind}` });
      builder.add(Math.max(token.from, from), Math.min(token.to, to), colour);
    }
  }
  return builder.finish();
}
