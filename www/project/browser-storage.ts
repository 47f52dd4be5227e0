// The page's storage. Work is in IndexedDB. Web Storage has the small things that must be written at once: bookmarks,
// profiles, and the journal of a page that closes in mid-write.

import { readAll, readOne, write } from "./database.ts";
import type { WorkStorage } from "./storage.ts";

const prefix = "tickscope:";
/** Another tab's changes are read at most this often, in milliseconds, since it writes at every key. */
const hearingPause = 200;

/** Reads all the work beforehand, so that nothing else is shown in the meantime. Blocked storage holds none. */
export async function openStorage(): Promise<WorkStorage> {
  // Read first: the tab that wrote a journal clears it only after its write has landed.
  const leftovers = storedAtOnce("");
  const tabs = new BroadcastChannel(prefix);
  const records = await readAll().catch(() => []);
  return {
    takeStoredWork: () => ({
      records: records.splice(0),
      leftovers: leftovers.splice(0),
    }),

    writeWork(change, done) {
      write(change).then(
        (answer) => {
          if (answer.kind === "written") tabs.postMessage(change.key);
          done(answer);
        },
        () => done({ kind: "refused" }),
      );
    },

    onWorkElsewhere(hear) {
      const changed = new Set<string>();
      const catchUp = () => {
        if (document.hidden) return;
        // If a read fails, this tab keeps its older copy, and finds out when it next writes that record.
        for (const key of changed) readOne(key).then((record) => hear(key, record), console.warn);
        changed.clear();
      };
      document.addEventListener("visibilitychange", catchUp);
      tabs.onmessage = ({ data }: MessageEvent<string>) => {
        if (changed.size === 0) setTimeout(catchUp, hearingPause);
        changed.add(data);
      };
    },

    onLeave(secure) {
      addEventListener("beforeunload", (event) => secure() || event.preventDefault());
      // A phone may close a hidden page with no further event.
      addEventListener("pagehide", secure);
      document.addEventListener("visibilitychange", () => document.hidden && secure());
    },

    storeAtOnce: (key, text) => store("localStorage", key, text),
    storedAtOnce,
    bookmark: (key) => load("sessionStorage", key) ?? load("localStorage", key) ?? undefined,
    setBookmark(key, text, isForAllTabs) {
      store("sessionStorage", key, text);
      if (isForAllTabs) store("localStorage", key, text);
    },
  };
}

type Area = "localStorage" | "sessionStorage";

const load = (area: Area, key: string) => inStorage(area, (storage) => storage.getItem(prefix + key));

function storedAtOnce(start: string): [key: string, text: string][] {
  const all = inStorage("localStorage", (storage) => Object.entries<string>(storage)) ?? [];
  return all.filter(([key]) => key.startsWith(prefix + start)).map(([key, text]) => [key.slice(prefix.length), text]);
}

function store(area: Area, key: string, text: string | undefined): boolean {
  const change = (storage: Storage) => {
    if (text === undefined) storage.removeItem(prefix + key);
    else storage.setItem(prefix + key, text);
    return true;
  };
  return inStorage(area, change) ?? false;
}

/** Even naming `localStorage` throws where it is blocked. */
function inStorage<T>(area: Area, use: (storage: Storage) => T): T | undefined {
  try {
    return use(window[area]);
  } catch {
    return undefined;
  }
}
