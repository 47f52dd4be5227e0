// Packs an opening's JSON (src/link) into a link's fragment, and back. It needs no DOM, so it runs in Node too.
//
// A fragment is `link=VERSION.LENGTH.DATA`, where DATA is LENGTH characters of gzip in base64url. The length tells a
// link that was cut off from one that was changed, which gzip's checksum catches, and says where a chat's text begins.

const version = 1;
/** As `SCENARIO_BYTES` in src/limits.rs. */
export const mostBytes = 32 * 1024 * 1024;
/** A browser unpacks each piece whole, and this many bytes cannot grow past about 4 MB. */
const pieceBytes = 4096;

/** Each ends a sentence that begins "Could not open this link: ". */
const reasons = {
  "cut-off": "it was cut off. Copy the whole of it, or ask for it again as a file",
  damaged: "it is damaged: some of it changed on the way. Ask for it again",
  "too-new": "it was made by a newer Tickscope. Reload the page, or use a newer copy",
  "too-large": "it unpacks to more than the 32 MB limit for a scenario",
};

export class LinkError extends Error {
  override readonly name = "LinkError";
  readonly fault: keyof typeof reasons;

  constructor(fault: keyof typeof reasons) {
    super(reasons[fault]);
    this.fault = fault;
  }
}

/** Whether a fragment is meant as one of ours, be it whole or not. */
export function isLink(fragment: string): boolean {
  return /^(link|example)(=|$)/.test(tidy(fragment));
}

/** Gives the fragment without its `#`. */
export async function encodeLink(json: string): Promise<string> {
  const text = new Blob([json]);
  if (text.size > mostBytes) throw new LinkError("too-large");
  const packed = new Uint8Array(await new Response(text.stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer());
  let binary = "";
  for (let at = 0; at < packed.length; at += pieceBytes) binary += String.fromCharCode(...packed.subarray(at, at + pieceBytes));
  const data = btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `link=${version}.${data.length}.${data}`;
}

/** Takes a fragment, with or without its `#`, or a whole link. It rejects with a `LinkError`. */
export async function decodeLink(fragment: string): Promise<string> {
  const text = tidy(fragment);
  const example = /^example=([\w-]*[a-z\d])/i.exec(text)?.[1];
  if (example) return JSON.stringify({ link: version, example });

  if (Number(/^link=(\d+)/.exec(text)?.[1]) > version) throw new LinkError("too-new");
  const [, length, data = "", rest = ""] = /^link=1\.(\d+)\.([\w-]*)(.*)$/s.exec(text) ?? [];
  if (!length) throw new LinkError(/^(example=?|link(=(1(\.\d*)?)?)?)\W*$/.test(text) ? "cut-off" : "damaged");
  if (data.length < Number(length)) {
    const goesOn = /\w/.test(rest) && data.length + rest.length >= Number(length);
    throw new LinkError(goesOn ? "damaged" : "cut-off");
  }
  try {
    const binary = atob(data.slice(0, Number(length)).replaceAll("-", "+").replaceAll("_", "/"));
    return await unpack(Uint8Array.from(binary, (character) => character.charCodeAt(0)));
  } catch (error) {
    throw error instanceof LinkError ? error : new LinkError("damaged");
  }
}

/** Undoes percent-encoding, however often it was done, a mail's line breaks, and Markdown's backslashes. */
function tidy(link: string): string {
  return link
    .slice(link.indexOf("#") + 1)
    .replace(/%(?:25)*([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))
    .replace(/[\s\\]|\xe2\x80\x8b|\u200b|\xc2?\xad/g, "");
}

async function unpack(packed: Uint8Array<ArrayBuffer>): Promise<string> {
  let at = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull: (stream) => (at < packed.length ? stream.enqueue(packed.slice(at, (at += pieceBytes))) : stream.close()),
  });
  const reader = pieces.pipeThrough<Uint8Array>(new DecompressionStream("gzip")).getReader();
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let [text, size] = ["", 0];
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    size += piece.value.length;
    if (size > mostBytes) {
      await reader.cancel();
      throw new LinkError("too-large");
    }
    text += decoder.decode(piece.value, { stream: true });
  }
  return text + decoder.decode();
}
