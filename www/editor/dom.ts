// Builds elements from text, which is never read as HTML.

/** Messages put code between backticks. */
export function prose(text: string): (Node | string)[] {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? element("code", "", part) : part));
}

export function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}
