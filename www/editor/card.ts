// Draws what is known of a command, a function or a member.

import { element } from "./dom.ts";

export interface Card {
  usages: Usage[];
  note?: string;
}

interface Usage {
  forms: [left: string, name: string, right: string][];
  returns: string;
  cost: string;
  grade: string;
  modelled: boolean;
}

export function drawCard({ usages, note }: Card): HTMLElement {
  const card = element("div", "help-card", ...usages.map(drawUsage));
  if (note) card.append(element("p", "help-note", note));
  return card;
}

function drawUsage({ forms, returns, cost, grade, modelled }: Usage): HTMLElement {
  const lines = forms.map(([left, name, right]) => {
    const after = right === "" || right.startsWith("(") ? right : ` ${right}`;
    return element("p", "help-form", left && `${left} `, element("b", "syntax-command", name), after, " ");
  });
  const standing = element("span", modelled ? "help-modelled" : "help-stand-in", modelled ? "Modelled" : "Stand-in");
  const price = cost && element("span", "", " ", element("b", "", cost), `, ${grade} `);
  const result = returns && element("span", "", "returns ", element("b", "", returns), " ");
  return element("div", "help-usage", ...lines, element("p", "help-facts", standing, price, result));
}
