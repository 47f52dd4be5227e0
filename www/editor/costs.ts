// A gutter with each line's cost, and how often the timer cut a script off there.

import { Compartment, RangeSet, StateEffect, StateField, type Extension } from "@codemirror/state";
import { gutter, GutterMarker, type EditorView } from "@codemirror/view";
import { element } from "./dom.ts";

export interface LineCost {
  /** From 1. */
  line: number;
  figure: string;
  /** Of the dearest line in the file, from 0 to 1. */
  heat: number;
  /** Empty for none. */
  cutOffs: string;
  title: string;
}

class Marker extends GutterMarker {
  constructor(private readonly cost: LineCost) {
    super();
  }

  override eq({ cost }: Marker): boolean {
    return cost.title === this.cost.title && cost.heat === this.cost.heat;
  }

  override toDOM(): HTMLElement {
    const { line, figure, heat, cutOffs, title } = this.cost;
    const cell = element("div", "line-cost", element("span", "line-figure", figure));
    if (cutOffs) cell.prepend(element("span", "line-cut-offs", cutOffs));
    cell.title = title;
    cell.dataset["line"] = String(line);
    cell.style.setProperty("--heat", String(heat));
    return cell;
  }
}

const setCosts = StateEffect.define<RangeSet<Marker>>();

const markers = StateField.define<RangeSet<Marker>>({
  create: () => RangeSet.of([]),
  update: (set, change) => change.effects.find((effect) => effect.is(setCosts))?.value ?? set.map(change.changes),
});

const column = gutter({ class: "editor-costs", markers: (view) => view.state.field(markers) });
const slot = new Compartment();

export const costs: Extension = [markers, slot.of([])];

/** Without a list, the gutter takes no room. */
export function showCosts(view: EditorView, list: LineCost[] | undefined): void {
  const { doc } = view.state;
  const present = (list ?? []).filter(({ line }) => line <= doc.lines);
  const ranges = present.map((cost) => new Marker(cost).range(doc.line(cost.line).from));
  const effects: StateEffect<unknown>[] = [setCosts.of(RangeSet.of(ranges))];
  if ((slot.get(view.state) === column) !== Boolean(list)) effects.push(slot.reconfigure(list ? column : []));
  view.dispatch({ effects });
}
