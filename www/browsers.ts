// The oldest browsers that the playground runs in. xtask/js/bundle.ts lowers its script and styles for them.

/** Why this browser cannot run it, if it cannot. Popovers are the newest thing that it needs, in each of the three. */
export function tooOld(): string | undefined {
  if (Object.hasOwn(HTMLElement.prototype, "popover")) return undefined;
  return "This browser is too old. Tickscope needs Safari 17, Chrome or Edge 114, or Firefox 125, or later.";
}
