// Reads and writes zips. zip.js reads one entry at a time, so a mission's textures and sounds never leave the disk.

import {
  BlobReader,
  ERR_BAD_FORMAT,
  ERR_EOCDR_NOT_FOUND,
  ERR_UNSUPPORTED_COMPRESSION,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  type FileEntry,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import { strToU8, zipSync } from "fflate";
import { mostFiles, tooManyFiles, type Listed } from "./listing.ts";

/** Each read from the disk is a round trip to the browser's own process, so a zip up to this size is read in one. */
const mostBytesAtOnce = 64 << 20;

export function pack(paths: string[], texts: string[]): Blob {
  const files = Object.fromEntries(paths.map((path, index) => [path, strToU8(texts[index] ?? "")]));
  return new Blob([new Uint8Array(zipSync(files))], { type: "application/zip" });
}

export async function list(zip: Blob): Promise<Listed[]> {
  const source = zip.size > mostBytesAtOnce ? new BlobReader(zip) : new Uint8ArrayReader(new Uint8Array(await zip.arrayBuffer()));
  // Nothing is written to a disk under these names, and the page makes every path plain.
  const reader = new ZipReader(source, { useWebWorkers: false, checkCrc32: true, filenameValidation: "tolerant" });
  const listed: Listed[] = [];
  try {
    for await (const entry of reader.getEntriesGenerator()) {
      if (entry.directory || entry.filename.endsWith("\\")) continue;
      const open = () => Promise.resolve({ size: entry.uncompressedSize, read: () => unpack(entry) });
      if (listed.push({ path: entry.filename, open }) > mostFiles) break;
    }
  } catch (cause) {
    const isNoZip = isError(cause, ERR_BAD_FORMAT) || isError(cause, ERR_EOCDR_NOT_FOUND);
    throw new Error(isNoZip ? "it is not a zip, or its end is missing" : "the zip's list of files is damaged", { cause });
  }
  if (listed.length > mostFiles) throw tooManyFiles();
  return listed;
}

/** zip.js gives up as soon as the data proves longer than the size that was checked against the limits. */
async function unpack(entry: FileEntry): Promise<Uint8Array> {
  try {
    return await entry.getData(new Uint8ArrayWriter());
  } catch (cause) {
    const fault =
      entry.encrypted || isError(cause, ERR_UNSUPPORTED_COMPRESSION)
        ? "needs a password or an unusual method. Unpack the zip and open its folder"
        : "is damaged in the zip";
    throw new Error(`\`${entry.filename}\` ${fault}`, { cause });
  }
}

const isError = (error: unknown, message: string) => error instanceof Error && error.message === message;
