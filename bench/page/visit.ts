// What the page's benchmarks share: a visit in a fresh profile, and the playground's controls.

import type { BrowserContextOptions, FileChooser, Page } from "playwright-core";
import type { Context } from "../measure.ts";

interface VisitOptions extends BrowserContextOptions {
  /** Runs before the playground is opened. */
  prepare?: (page: Page) => unknown;
}

/** Opens the playground and runs `body`. A page that throws has no figures. */
export async function visit<T>({ browser, url }: Context, options: VisitOptions, body: (page: Page) => Promise<T>): Promise<T> {
  const { prepare, ...profileOptions } = options;
  const profile = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...profileOptions });
  profile.setDefaultTimeout(120_000);
  try {
    const page = await profile.newPage();
    const failure = new Promise<never>((_, reject) => page.on("pageerror", reject));
    const run = async () => {
      await prepare?.(page);
      await page.goto(url);
      await runIsShown(page);
      return body(page);
    };
    return await Promise.race([failure, run()]);
  } finally {
    await profile.close();
  }
}

export async function runIsShown(page: Page): Promise<void> {
  await page.locator(".frame-number").filter({ hasText: /[1-9]/ }).waitFor();
}

/** Opens a zip or a scenario, and gives the time at which it was chosen. */
export async function open(page: Page, file: Parameters<FileChooser["setFiles"]>[0]): Promise<number> {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Files", exact: true }).click();
  await page.getByRole("button", { name: "A zip or a scenario" }).click();
  const picker = await chooser;
  const start = performance.now();
  await picker.setFiles(file);
  await page.getByRole("alert").getByText("Opened").waitFor();
  return start;
}

export async function typeScript(page: Page, text: string): Promise<void> {
  await page.locator(".cm-content").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

export async function setSpeed(page: Page, label: string): Promise<void> {
  await page.getByRole("combobox", { name: "Speed" }).selectOption({ label });
}

export async function numberIn(page: Page, selector: string): Promise<number> {
  return Number((await page.locator(selector).innerText()).replace(/[^\d.]/g, ""));
}

/** The value that this share of the others do not exceed. */
export function quantile(values: number[], share: number): number {
  const value = values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
  if (value === undefined) throw new Error("Nothing was measured");
  return value;
}
