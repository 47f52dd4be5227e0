// Reads and writes a person's work. What to write, and what to do when storage refuses or another tab has written
// first, is decided in src/features/projects/library, which also explains these types.

export interface StoredRecord {
  revision: string;
  parts: [name: string, text: string][];
}

export interface Write {
  key: string;
  base?: string;
  revision: string;
  parts?: [name: string, text: string | undefined][];
}

export type Answer = { kind: "written" | "refused" } | { kind: "conflict"; theirs?: StoredRecord };

interface Found {
  records: [key: string, StoredRecord][];
  leftovers: [key: string, text: string][];
}

export interface WorkStorage {
  takeStoredWork(): Found;
  writeWork(write: Write, done: (answer: Answer) => void): void;
  onWorkElsewhere(hear: (key: string, record: StoredRecord | undefined) => void): void;
  onLeave(secure: () => boolean): void;
  storeAtOnce(key: string, text: string | undefined): boolean;
  storedAtOnce(start: string): [key: string, text: string][];
  bookmark(key: string): string | undefined;
  setBookmark(key: string, text: string, isForAllTabs: boolean): void;
}

/** For a playground in someone else's page. A reader's edits last as long as that page, and nothing warns of it. */
export const noStorage: WorkStorage = {
  takeStoredWork: () => ({ records: [], leftovers: [] }),
  writeWork: (_, done) => queueMicrotask(() => done({ kind: "written" })),
  onWorkElsewhere() {},
  onLeave() {},
  storeAtOnce: () => true,
  storedAtOnce: () => [],
  bookmark: () => undefined,
  setBookmark() {},
};
