// Keeps the keyboard's place. A browser drops the focus when its element is moved, removed, hidden or disabled, and a
// run does all of those as it goes.

const regions = "[tabindex], [role=group], [role=dialog], section, aside, main";

/** `root` holds one playground. Its listeners are all on `root`, so they end with it. */
export function keepFocus(root: HTMLElement): void {
  /** The element that has the keyboard's focus, then its ancestors. Only these are observed, so playing costs nothing. */
  let path: HTMLElement[] = [];
  const observer = new MutationObserver((changes) => {
    const [held] = path;
    if (!held || !document.hasFocus()) return;
    const wasMoved = changes.some(({ removedNodes }) => path.some((each) => Array.from(removedNodes).includes(each)));
    const isAdrift = document.activeElement === document.body || held.matches(":focus");
    if (!isAdrift || (isUsable(held) && !wasMoved)) return;
    if (isUsable(held)) held.focus({ preventScroll: true });
    else focusRegion(path.find((each) => isUsable(each) && each.matches(regions)) ?? root.querySelector("main") ?? root);
  });
  const forget = () => {
    path = [];
    observer.disconnect();
  };

  root.addEventListener("pointerdown", forget);
  const remember = (event: Event) => {
    forget();
    path = event.composedPath().filter((each): each is HTMLElement => each instanceof HTMLElement && root.contains(each));
    for (const each of path) observer.observe(each, { childList: true, attributeFilter: ["disabled", "hidden"] });
  };
  root.addEventListener("keydown", remember, { capture: true });
  root.addEventListener("focusin", (event) => {
    if (event.target instanceof Element && event.target.matches(":focus-visible")) remember(event);
  });
  keepFocusInDialogs(root, () => path.length > 0);
  revealOpenedSettings(root);
}

/**
 * The settings' pane is short and scrolls, so a section may open below its edge. Some are filled only once they are
 * open, so the section is kept in sight as it or its pane changes size, until the person next does anything.
 */
function revealOpenedSettings(root: HTMLElement): void {
  let opened: Element | undefined;
  const sizes = new ResizeObserver(() => opened?.scrollIntoView({ block: "nearest" }));
  const onToggle = ({ target }: Event) => {
    const pane = target instanceof HTMLDetailsElement && target.open && target.closest(".settings");
    if (!pane) return;
    opened = target;
    for (const each of [target, pane]) sizes.observe(each);
  };
  root.addEventListener("toggle", onToggle, { capture: true });
  for (const type of ["pointerdown", "keydown", "wheel"]) {
    root.addEventListener(type, () => sizes.disconnect(), { capture: true, passive: true });
  }
}

/** A popover leaves the focus behind its backdrop when it opens, and in a shadow root drops it when it closes. */
function keepFocusInDialogs(root: HTMLElement, isKeyboardInUse: () => boolean): void {
  let opener: HTMLElement | null = null;
  const onToggle = ({ target: dialog }: Event) => {
    if (!(dialog instanceof HTMLElement) || !dialog.matches(".dialog")) return;
    const held = root.querySelector<HTMLElement>(":focus");
    if (!dialog.matches(":popover-open")) {
      if (isKeyboardInUse() && (!held || dialog.contains(held))) opener?.focus();
    } else if (dialog.contains(held)) {
      opener = root.querySelector(`.button[popovertarget="${dialog.id}"]`);
    } else {
      opener = held;
      focusRegion(dialog);
    }
  };
  root.addEventListener("toggle", onToggle, { capture: true });
  root.addEventListener("keydown", (event) => {
    const dialog = event.key === "Tab" && event.target instanceof Element && event.target.closest(".dialog");
    if (!dialog) return;
    const stops = Array.from(dialog.querySelectorAll<HTMLElement>("*")).filter((each) => each.tabIndex >= 0 && isUsable(each));
    const isLeaving = event.shiftKey ? event.target === stops[0] || event.target === dialog : event.target === stops.at(-1);
    if (!isLeaving) return;
    event.preventDefault();
    stops.at(event.shiftKey ? -1 : 0)?.focus();
  });
}

/** `checkVisibility` would need Safari 17.4. What a closed `details` holds may still have a box. */
const isUsable = (element: HTMLElement) =>
  element.getClientRects().length > 0 && !element.matches(":disabled, details:not([open]) > :not(summary), details:not([open]) > :not(summary) *");

/** The region takes the focus, not a control in it, so that a repeated Enter presses nothing unseen. */
function focusRegion(region: HTMLElement): void {
  if (!region.hasAttribute("tabindex")) {
    region.tabIndex = -1;
    const lent = new AbortController();
    const takeBack = () => {
      // A window that loses the focus also sends `blur`, and gives it back to the same element.
      if (!document.hasFocus()) return;
      region.removeAttribute("tabindex");
      lent.abort();
    };
    region.addEventListener("blur", takeBack, { signal: lent.signal });
  }
  region.focus({ preventScroll: true });
}
