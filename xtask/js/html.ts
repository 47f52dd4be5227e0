// Reading the project's HTML pages.

import type { DefaultTreeAdapterTypes as Tree } from "parse5";

/** Every element under a node, in the page's order. */
export function elementsOf(parent: Tree.ParentNode): Tree.Element[] {
  return parent.childNodes.flatMap((node) => ("tagName" in node ? [node, ...elementsOf(node)] : []));
}

export function attribute(element: Tree.Element, name: string): string | undefined {
  return element.attrs.find((candidate) => candidate.name === name)?.value;
}

/** The attribute that names the file which an element loads. */
export function addressOf(element: Tree.Element): { value: string } | undefined {
  return element.attrs.find(({ name }) => name === (element.tagName === "link" ? "href" : "src"));
}

export function isPolicy(element: Tree.Element): boolean {
  return element.tagName === "meta" && attribute(element, "http-equiv")?.toLowerCase() === "content-security-policy";
}

/** The sources that a Content-Security-Policy's element allows, by directive. */
export function directivesOf(policy: Tree.Element): Map<string, string[]> {
  const directives = (attribute(policy, "content") ?? "").split(";").map((text) => text.trim().split(/\s+/));
  return new Map(directives.flatMap(([name, ...sources]) => (name ? [[name, sources]] : [])));
}
