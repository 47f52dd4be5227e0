// The IndexedDB database: a revision for each record, and a row for each of its parts. A read or a write rejects
// if storage is blocked, and a write also if it is full.

import { openDB, type DBSchema, type IDBPDatabase, type IDBPTransaction } from "idb";
import type { Answer, StoredRecord, Write } from "./storage.ts";

interface Schema extends DBSchema {
  revisions: { key: string; value: string };
  parts: { key: [record: string, name: string]; value: [name: string, text: string] };
}

const stores: ["revisions", "parts"] = ["revisions", "parts"];
type Transaction<Mode extends IDBTransactionMode> = IDBPTransaction<Schema, typeof stores, Mode>;

let connection: Promise<IDBPDatabase<Schema>> | undefined;

/** Makes the database ahead of its first use, which on a first visit takes a while. That use meets any fault again. */
export function createDatabase(): void {
  connect().then((database) => database.close()).catch(() => undefined);
}

export function readAll(): Promise<[string, StoredRecord][]> {
  return transact("readonly", async (transaction) => {
    const keys = await transaction.objectStore("revisions").getAllKeys();
    const records = await Promise.all(keys.map((key) => read(transaction, key)));
    return keys.flatMap((key, index) => (records[index] ? [[key, records[index]] as [string, StoredRecord]] : []));
  });
}

export const readOne = (key: string): Promise<StoredRecord | undefined> => transact("readonly", (it) => read(it, key));

/** The check of the revision and the change are one transaction, so no other tab can come between them. */
export function write({ key, base, revision, parts }: Write): Promise<Answer> {
  return transact("readwrite", async (transaction) => {
    const [revisions, rows] = [transaction.objectStore("revisions"), transaction.objectStore("parts")];
    if ((await revisions.get(key)) !== base) return { kind: "conflict", theirs: await read(transaction, key) };
    if (parts) {
      const changes = parts.map(async ([name, text]) =>
        text === undefined ? rows.delete([key, name]) : rows.put([name, text], [key, name]),
      );
      await Promise.all(changes);
      await revisions.put(revision, key);
    } else {
      await Promise.all([rows.delete(partsOf(key)), revisions.delete(key)]);
    }
    return { kind: "written" };
  });
}

async function read(transaction: Transaction<"readonly" | "readwrite">, key: string): Promise<StoredRecord | undefined> {
  const revision = await transaction.objectStore("revisions").get(key);
  return revision === undefined ? undefined : { revision, parts: await transaction.objectStore("parts").getAll(partsOf(key)) };
}

/** An array sorts after every string. */
const partsOf = (key: string) => IDBKeyRange.bound([key], [key, []]);

async function transact<Mode extends "readonly" | "readwrite", T>(
  mode: Mode,
  body: (transaction: Transaction<Mode>) => Promise<T>,
): Promise<T> {
  const opened = (connection ??= connect());
  try {
    const transaction = (await opened).transaction(stores, mode);
    // A request that throws, unlike one that fails, would leave the earlier ones to be committed.
    const result = body(transaction).catch((error: unknown) => {
      if (!transaction.error) transaction.abort();
      throw error;
    });
    return (await Promise.all([result, transaction.done]))[0];
  } catch (error) {
    // Safari drops connections while a page is in the background, so the next try makes a new one.
    if (connection === opened) disconnect();
    throw error;
  }
}

async function connect(): Promise<IDBPDatabase<Schema>> {
  return openDB<Schema>("tickscope", 1, {
    upgrade: (database) => stores.forEach((store) => database.createObjectStore(store)),
    blocking: disconnect,
    terminated: disconnect,
  });
}

function disconnect(): void {
  connection?.then((database) => database.close()).catch(() => undefined);
  connection = undefined;
}
