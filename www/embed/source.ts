// Turns an element's attributes and content into what it shows.

import { reasonOf } from "../failure.ts";
import { decodeLink, mostBytes } from "../link.ts";
import { EmbedSource } from "../playground.ts";
import { inlineFiles, type InlineFile } from "./content.ts";

/** Plain data, so that two can be compared. */
export interface Wanted {
  from: { attribute: "example" | "src" | "link"; value: string } | InlineFile[];
  view: string | null;
  speed: string | null;
}

/** With an attribute that names the source, the content is only what shows where scripts do not run. */
export function wantedBy(element: HTMLElement): Wanted {
  const [attribute, second] = (["example", "src", "link"] as const).filter((name) => element.hasAttribute(name));
  if (attribute && second) throw new Error(`It has both ${attribute} and ${second}, and can show only one.`);
  const from = attribute ? { attribute, value: element.getAttribute(attribute)?.trim() ?? "" } : inlineFiles(element);
  return { from, view: element.getAttribute("view"), speed: element.getAttribute("speed") };
}

export async function loadSource({ from, view, speed }: Wanted, signal: AbortSignal): Promise<EmbedSource> {
  let source: EmbedSource;
  if (!Array.isArray(from)) {
    source = await load(from.attribute, from.value, signal).catch((reason: unknown) => {
      throw from.attribute === "link" ? fault("Its link does not open", reason) : badValue(from.attribute, from.value, reason);
    });
  } else if (from.length === 0) {
    source = checked("view", view ?? "scheduler", (key) => EmbedSource.ofView(key));
  } else {
    try {
      source = EmbedSource.ofFiles(from.map(({ path }) => path), from.map(({ text }) => text));
    } catch (reason) {
      throw fault("The files inside it do not open", reason);
    }
  }
  if (view !== null) checked("view", view, (key) => source.showIn(key));
  if (speed !== null) checked("speed", speed, (text) => source.playAt(text));
  return source;
}

/** Names the attribute in any error from `read`. */
export function checked<T>(attribute: string, value: string, read: (value: string) => T): T {
  try {
    return read(value);
  } catch (reason) {
    throw badValue(attribute, value, reason);
  }
}

function badValue(attribute: string, value: string, reason: unknown): Error {
  return fault(`${attribute}="${value.length > 120 ? `${value.slice(0, 120)}…` : value}"`, reason);
}

function fault(subject: string, reason: unknown): Error {
  return new Error(`${subject}: ${reasonOf(reason).replace(/`(.*?)`/g, "“$1”")}.`);
}

async function load(attribute: string, value: string, signal: AbortSignal): Promise<EmbedSource> {
  if (!value) throw new Error("it is empty");
  if (attribute === "example") return EmbedSource.ofOpening(JSON.stringify({ link: 1, example: value }));
  if (attribute === "link") return EmbedSource.ofOpening(await decodeLink(value));
  const url = new URL(value, document.baseURI);
  const response = await fetch(url, { signal }).catch(() => {
    throw new Error("it could not be fetched. A file on another origin must be served with CORS");
  });
  if (!response.ok) throw new Error(`the server gave status ${response.status}`);
  const name = url.pathname.slice(url.pathname.lastIndexOf("/") + 1);
  return EmbedSource.ofDownload(decodeURIComponent(name), await limitedBytes(response));
}

async function limitedBytes(response: Response): Promise<Uint8Array> {
  const reader = response.body?.getReader();
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
    size += piece.value.length;
    if (size > mostBytes) {
      await reader?.cancel();
      throw new Error("it is over the 32 MB limit for a scenario");
    }
    pieces.push(piece.value);
  }
  return new Uint8Array(await new Blob(pieces).arrayBuffer());
}
