// Moving about with the keyboard alone, and checking at each stop that the focus can be seen.

import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";

/** What is wrong with the focus, if anything. */
export function focusFault(page: Page): Promise<string | undefined> {
  return page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const shadow = document.activeElement?.shadowRoot;
    const held = shadow?.activeElement;
    if (!shadow || !held) return "the focus is lost";
    const name = `${held.localName}.${held.className} "${held.ariaLabel ?? held.textContent.slice(0, 40)}"`;
    const isRinged = (each: Element) =>
      getComputedStyle(each).outlineStyle !== "none" && parseFloat(getComputedStyle(each).outlineWidth) > 0;
    const hasCaret = held.matches(".cm-content, input[type=text], input:not([type])");
    // These two draw their ring on a part of themselves.
    if (!isRinged(held) && !hasCaret && !held.matches(".timeline-scroller, .tree .scroller")) return `no ring on ${name}`;
    const isInSight = [...held.getClientRects()].some((box) =>
      [0.02, 0.5, 0.98].some((down) => held.contains(shadow.elementFromPoint(box.x + box.width / 2, box.y + box.height * down))),
    );
    return isInSight ? undefined : `out of sight: ${name}`;
  });
}

export const hasFocus = (target: Locator): Promise<boolean> => target.evaluate((element) => element.matches(":focus"));

/** One stop on, or back. The editor keeps Tab for indenting until Escape is pressed. */
export async function tab(page: Page, key: "Tab" | "Shift+Tab" = "Tab"): Promise<void> {
  if (await page.locator(".cm-content:focus").count()) await page.keyboard.press("Escape");
  await page.keyboard.press(key);
}

export async function tabTo(page: Page, target: Locator, key: "Tab" | "Shift+Tab" = "Tab"): Promise<void> {
  const element = await target.elementHandle();
  for (let presses = 0; presses < 200; presses++) {
    if (await element.evaluate((each) => each.matches(":focus"))) return;
    await tab(page, key);
    assert.equal(await focusFault(page), undefined);
  }
  assert.fail(`${key} never reached ${String(target)}`);
}

export async function press(page: Page, target: Locator, key: "Tab" | "Shift+Tab" = "Tab"): Promise<void> {
  await tabTo(page, target, key);
  await page.keyboard.press("Enter");
}
