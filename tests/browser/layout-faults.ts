// Finds what is wrong with the page's layout. It runs in the page, so it uses nothing from outside its own body.

/** A line for each pair of texts that are printed over each other, and for each control that nobody could click. */
export function layoutFaults(): string[] {
  const shadow = document.querySelector("#playground")?.shadowRoot;
  const page = shadow?.querySelector(".root");
  if (!shadow || !page) return ["there is no playground"];
  const root = shadow.querySelector(":popover-open") ?? page;
  const faults = new Set<string>();

  const ancestry = (element: Element | null): Element[] =>
    element ? [element, ...(element === root ? [] : ancestry(element.parentElement))] : [];
  const name = (element: Element) =>
    `${element.closest("[class]")?.getAttribute("class")} "${(element.ariaLabel ?? element.textContent).trim().slice(0, 30)}"`;
  const isDrawn = (element: Element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !ancestry(element).some((each) => getComputedStyle(each).clipPath === "inset(50%)");
  const intersect = (a: DOMRect, b: DOMRect) => {
    const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
    return new DOMRect(left, top, Math.max(0, Math.min(a.right, b.right) - left), Math.max(0, Math.min(a.bottom, b.bottom) - top));
  };
  /** A sticky heading or a tooltip hides what is under it on purpose. */
  const isOverlay = (element: Element) => {
    const { position, backgroundColor } = getComputedStyle(element);
    return ["sticky", "absolute", "fixed"].includes(position) && !/^rgba\(|\//.test(backgroundColor);
  };

  const texts: { element: Element; box: DOMRect }[] = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const element = node.parentElement;
    if (!element || !node.textContent?.trim() || !isDrawn(element)) continue;
    const range = new Range();
    range.selectNode(node);
    // A text's box is taller than its ink.
    for (const { x, y, width, height } of range.getClientRects()) {
      texts.push({ element, box: new DOMRect(x, y + height * 0.15, width, height * 0.7) });
    }
  }
  /** What shows of a text, when whatever holds both it and `other` is scrolled to it. */
  const shown = ({ element, box }: (typeof texts)[number], other: Element) => {
    const own = ancestry(element).filter((each) => !each.contains(other));
    if (own.some(isOverlay)) return new DOMRect();
    const clips = own.filter((each) => getComputedStyle(each).overflow !== "visible");
    return clips.reduce((rest, clip) => intersect(rest, clip.getBoundingClientRect()), box);
  };
  const meet = (a: DOMRect, b: DOMRect) => a.top < b.bottom && b.top < a.bottom && Math.min(intersect(a, b).width, intersect(a, b).height) > 1;
  for (const [index, a] of texts.entries()) {
    for (const b of texts.slice(index + 1)) {
      if (a.element === b.element || !meet(a.box, b.box) || !meet(shown(a, b.element), shown(b, a.element))) continue;
      faults.add(`${name(a.element)} overlaps ${name(b.element)}`);
    }
  }

  if (root.scrollWidth > root.clientWidth + 1) faults.add("it scrolls sideways");
  for (const control of root.querySelectorAll("button, input, select, textarea, summary, a[href]")) {
    // A row's Why button has no width until the pointer is on the row.
    if (!isDrawn(control) || control.matches(".ask-why") && control.clientWidth === 0) continue;
    const places = ancestry(control.parentElement).map((holder) => ({ holder, left: holder.scrollLeft, top: holder.scrollTop }));
    control.scrollIntoView({ block: "center", inline: "nearest" });
    // A script can scroll what a person cannot.
    for (const { holder, left, top } of places) {
      const { overflowX, overflowY } = getComputedStyle(holder);
      holder.scrollTo(overflowX === "hidden" ? left : holder.scrollLeft, overflowY === "hidden" ? top : holder.scrollTop);
    }
    const [{ x, y, width, height } = new DOMRect()] = control.getClientRects();
    const hit = shadow.elementFromPoint(x + width / 2, y + height / 2);
    const isOff = getComputedStyle(control).pointerEvents === "none";
    if (!isOff && !control.contains(hit)) faults.add(`${name(control)} is out of reach${hit ? `, under ${name(hit)}` : ""}`);
    for (const { holder, left, top } of places) holder.scrollTo(left, top);
  }
  return [...faults];
}
