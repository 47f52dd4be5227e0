// The browser's storage, looked into and interfered with from outside the playground.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { eventually } from "./harness/index.ts";
import { code } from "./playground.ts";

/** Every stored part of a draft or a lesson: its record and name, its length, and the start of its text. */
export function storedWork(page: Page): Promise<[name: string, length: number, start: string][]> {
  return page.evaluate(async () => {
    const result = <T>(request: IDBRequest<T>) => new Promise<T>((done) => (request.onsuccess = () => done(request.result)));
    const database = await result(indexedDB.open("tickscope"));
    const parts = database.transaction("parts").objectStore("parts");
    const [keys, rows] = await Promise.all([result(parts.getAllKeys()), result(parts.getAll() as IDBRequest<[string, string][]>)]);
    database.close();
    return rows.map(([, text], index): [string, number, string] => [(keys[index] as string[]).join(" "), text.length, text.slice(0, 100_000)]);
  });
}

/** Waits until IndexedDB holds this text. */
export function isStored(page: Page, text: string): Promise<void> {
  return eventually(async () => assert.ok((await storedWork(page)).some(([, , start]) => start.includes(text)), text));
}

/** Opens the page afresh on these items of `localStorage`, where releases before IndexedDB kept all work. */
export async function storeAsRelease(page: Page, items: object): Promise<void> {
  await code(page).waitFor();
  await page.evaluate((items) => {
    Object.assign(localStorage, items);
    sessionStorage.clear();
  }, items);
  await page.reload();
}

/** Reloads, and gives whether the page asked first. */
export async function reloadAsks(page: Page): Promise<boolean> {
  let hasAsked = false;
  const agree = (dialog: { accept(): Promise<void> }) => {
    hasAsked = true;
    void dialog.accept();
  };
  page.on("dialog", agree);
  await page.reload();
  page.off("dialog", agree);
  return hasAsked;
}

export function blockStorage(page: Page): Promise<unknown> {
  return page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("blocked", "SecurityError");
        },
      });
    }
  });
}

/** Lets `fillStorage` refuse writes until the next reload. A real quota cannot be changed at a moment's notice. */
export function canFillStorage(page: Page): Promise<unknown> {
  return page.addInitScript(`
    for (const [owner, name] of [[IDBObjectStore.prototype, "put"], [Storage.prototype, "setItem"]]) {
      const write = owner[name];
      owner[name] = function (...parameters) {
        if (window.isStorageFull && this !== sessionStorage) throw new DOMException("full", "QuotaExceededError");
        return write.apply(this, parameters);
      };
    }`);
}

export async function fillStorage(page: Page, isFull: boolean): Promise<void> {
  await page.evaluate((isStorageFull) => void Object.assign(window, { isStorageFull }), isFull);
}
