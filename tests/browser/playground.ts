// The playground's controls, found as a person would find them.

import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import { eventually } from "./harness/index.ts";

export const button = (page: Page, name: string): Locator => page.getByRole("button", { name, exact: true });
export const code = (page: Page): Locator => page.locator(".cm-content");
export const scriptRows = (page: Page): Locator => page.locator(".row.script");
export const log = (page: Page): Promise<string[]> => page.locator(".log-line .text").allTextContents();
export const queue = (page: Page): Promise<string[]> => scriptRows(page).locator(".who").allTextContents();

export async function frame(page: Page): Promise<number> {
  return Number((await page.locator(".frame-number").innerText()).replaceAll(",", ""));
}

/** Waits until `read` gives `expected`. */
export function shows<T>(read: () => Promise<T>, expected: T): Promise<void> {
  return eventually(async () => assert.deepEqual(await read(), expected));
}

export async function typeScript(page: Page, text: string): Promise<void> {
  await code(page).click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/** Pauses at a frame. */
export async function seek(page: Page, to: number): Promise<void> {
  await page.getByRole("table", { name: "Script queue" }).waitFor();
  await page.getByRole("slider", { name: "Playhead" }).fill(String(to));
  await shows(() => frame(page), to);
}

export async function openExample(page: Page, title: string): Promise<void> {
  await button(page, "Examples").click();
  await page.getByRole("dialog").getByRole("button", { name: title }).click();
  await page.getByRole("heading", { name: title }).waitFor();
}

export async function runInConsole(page: Page, line: string): Promise<void> {
  await page.getByRole("textbox", { name: "Console" }).fill(line);
  await page.keyboard.press("Enter");
}

export async function enter(page: Page, label: string, number: string): Promise<void> {
  await page.getByRole("spinbutton", { name: label, exact: true }).fill(number);
  await page.keyboard.press("Enter");
}
