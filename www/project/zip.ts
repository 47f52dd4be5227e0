// Reads and writes zips. zip.js reads the list of files, and only the wanted ones are then read, so a large mission's
// textures and sounds never leave the disk. fflate unpacks them: zip.js sets up a chain of streams for each file, which
// for a small script costs many times what the unpacking does.

import { BlobReader, ERR_BAD_FORMAT, ERR_EOCDR_NOT_FOUND, Uint8ArrayReader, ZipReader, type FileEntry } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { Inflate, strToU8, ZipPassThrough, zipSync } from "fflate";
import { mostFiles, tooManyFiles, type Listed } from "./listing.ts";

/** Each read from the disk is a round trip to the browser's own process, so a zip up to this size is read in one. */
const mostBytesAtOnce = 64 << 20;
const [stored, deflated] = [0, 8];
/** The fixed part of the header before a file's data. It ends with the lengths of the name and the extra field that follow it. */
const localHeaderBytes = 30;
/** Deflate packs at most about a thousand to one, so a piece this long unpacks to 4 MB at worst. */
const pieceBytes = 4096;

type Source = BlobReader | Uint8ArrayReader;

export function pack(paths: string[], texts: string[]): Blob {
  const files = Object.fromEntries(paths.map((path, index) => [path, strToU8(texts[index] ?? "")]));
  return new Blob([new Uint8Array(zipSync(files))], { type: "application/zip" });
}

export async function list(zip: Blob): Promise<Listed[]> {
  const source = zip.size > mostBytesAtOnce ? new BlobReader(zip) : new Uint8ArrayReader(new Uint8Array(await zip.arrayBuffer()));
  // Nothing is written to a disk under these names, and the page makes every path plain.
  const reader = new ZipReader(source, { filenameValidation: "tolerant" });
  const listed: Listed[] = [];
  try {
    for await (const entry of reader.getEntriesGenerator()) {
      if (entry.directory || entry.filename.endsWith("\\")) continue;
      const open = () => Promise.resolve({ size: entry.uncompressedSize, read: () => unpack(source, entry) });
      if (listed.push({ path: entry.filename, open }) > mostFiles) break;
    }
  } catch (cause) {
    const isNoZip = isError(cause, ERR_BAD_FORMAT) || isError(cause, ERR_EOCDR_NOT_FOUND);
    throw new Error(isNoZip ? "it is not a zip, or its end is missing" : "the zip's list of files is damaged", { cause });
  }
  if (listed.length > mostFiles) throw tooManyFiles();
  return listed;
}

async function unpack(source: Source, entry: FileEntry): Promise<Uint8Array> {
  const { filename, compressionMethod: method, compressedSize, uncompressedSize: size } = entry;
  if (entry.encrypted || (method !== stored && method !== deflated)) {
    throw new Error(`\`${filename}\` needs a password or an unusual method. Unpack the zip and open its folder`);
  }
  try {
    // Only `size` was checked against the limits, and no packer makes a file much longer.
    if (compressedSize > 2 * size + 1024) throw new Error("its packed size is false");
    const header = await source.readUint8Array(entry.offset, localHeaderBytes);
    const lengths = new DataView(header.buffer, header.byteOffset + localHeaderBytes - 4, 4);
    const start = entry.offset + localHeaderBytes + lengths.getUint16(0, true) + lengths.getUint16(2, true);
    const packed = await source.readUint8Array(start, compressedSize);
    const bytes = method === stored ? packed : inflate(packed, size);
    if (bytes.length !== size || checksum(bytes) !== entry.crc32) throw new Error("its size or checksum is false");
    return bytes;
  } catch (cause) {
    throw new Error(`\`${filename}\` is damaged in the zip`, { cause });
  }
}

/** Throws as soon as the data proves longer than `size`, since `set` refuses to overrun. */
function inflate(packed: Uint8Array, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  let filled = 0;
  const stream = new Inflate((piece) => {
    bytes.set(piece, filled);
    filled += piece.length;
  });
  for (let at = 0; at < packed.length; at += pieceBytes) stream.push(packed.subarray(at, at + pieceBytes), at + pieceBytes >= packed.length);
  return bytes.subarray(0, filled);
}

/** fflate gives its CRC-32 only through the stream that stores a file. */
function checksum(bytes: Uint8Array): number {
  const stream = new ZipPassThrough("");
  stream.ondata = () => undefined;
  stream.push(bytes, true);
  return stream.crc >>> 0;
}

const isError = (error: unknown, message: string) => error instanceof Error && error.message === message;
