// Links on their way in and out of a playground. src/features/sharing/ui/bridge.rs is the other side.

import { reasonOf } from "./failure.ts";
import { decodeLink, encodeLink, isLink } from "./link.ts";

/** Gets either a text, or the reason why there is none. */
type Outcome = (text: string | undefined, reason?: string) => void;

/** The link in the page's address. Only a playground that has the page to itself follows it. */
export interface AddressBar {
  /** Calls back with the link that the page was loaded with, and with each later one. */
  onLink(take: Outcome): void;
  /** Takes the link out of the address, so that a reload does not open it again. Back still does. */
  leaveLink(): void;
}

export interface Sharing extends AddressBar {
  pageAddress(): string;
  isPageLocal(): boolean;
  isSingleFile(): boolean;
  packLink(json: string, take: Outcome): void;
  copy(text: string, done: (isCopied: boolean) => void): void;
}

const noAddressBar: AddressBar = { onLink() {}, leaveLink() {} };

export function createSharing(addressBar = noAddressBar): Sharing {
  let packings = 0;
  return {
    ...addressBar,
    pageAddress: () => location.href.replace(/[?#].*/s, ""),
    isPageLocal: () => location.protocol === "file:" || /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname),
    isSingleFile: () => document.querySelector("script[data-tickscope-wasm]") !== null,
    packLink(json, take) {
      const packing = ++packings;
      void settle(encodeLink(json)).then((outcome) => packing === packings && take(...outcome));
    },
    copy(text, done) {
      // A page that is not served securely has no `clipboard` at all.
      const write = async () => navigator.clipboard.writeText(text);
      write().then(() => done(true), () => done(false));
    },
  };
}

/** Unpacks the first link beforehand, so that nothing else is shown in the meantime. */
export async function watchAddressBar(): Promise<AddressBar> {
  let hash = location.hash;
  const first = isLink(hash) ? await settle(decodeLink(hash)) : undefined;
  return {
    onLink(take) {
      const follow = async () => {
        const wanted = (hash = location.hash);
        if (!isLink(wanted)) return;
        const outcome = await settle(decodeLink(wanted));
        if (wanted === hash) take(...outcome);
      };
      addEventListener("hashchange", () => void follow());
      if (hash !== location.hash) void follow();
      else if (first) take(...first);
    },
    leaveLink() {
      if (location.hash === hash && isLink(hash)) history.pushState(null, "", location.href.replace(/#.*/s, ""));
    },
  };
}

async function settle(work: Promise<string>): Promise<Parameters<Outcome>> {
  try {
    return [await work];
  } catch (error) {
    return [undefined, reasonOf(error)];
  }
}
