// What lessons need from the page: their texts, and `#lesson=NAME` in its address.

import lessons from "tickscope:lessons";

export interface LessonHost {
  lessons(): string;
  onLessonAddress(open: (name: string) => void): void;
  setLessonAddress(name: string | undefined): void;
}

const prefix = "#lesson=";

/** A playground inside someone else's page leaves the address alone. */
export function createLessonHost(ownsAddress: boolean): LessonHost {
  const isAddressed = () => ownsAddress && location.hash.startsWith(prefix);
  return {
    lessons: () => lessons,

    onLessonAddress(open) {
      const follow = () => {
        // A chat may take a sentence's full stop into the link.
        if (isAddressed()) open((new URLSearchParams(location.hash.slice(1)).get("lesson") ?? "").replace(/[.,)]+$/, ""));
      };
      // Back to the plain address leaves the lesson.
      if (ownsAddress) addEventListener("hashchange", () => (location.hash ? follow() : open("")));
      follow();
    },

    setLessonAddress(name) {
      if (name === undefined ? !isAddressed() : !ownsAddress) return;
      const address = new URL(location.href);
      address.hash = name === undefined ? "" : prefix + encodeURIComponent(name);
      // Back leads to what the lesson took the place of, and not out of the site.
      if (!isAddressed()) history.pushState(null, "", address);
      else history.replaceState(null, "", address);
    },
  };
}
