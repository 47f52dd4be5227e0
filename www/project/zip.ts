// Reads and writes zips. It is a bundle of its own, loaded on first use.
//
// fflate's own reader wants the whole archive in memory and checks neither sizes nor checksums. So the directory is
// read here, and a mission's textures and sounds never leave the disk.

import { Inflate, strFromU8, strToU8, ZipPassThrough, zipSync } from "fflate";
import type { Listed } from "./listing.ts";

const endMark = 0x06054b50;
const entryMark = 0x02014b50;
const endBytes = 22;
const longestComment = 0xffff;
const blockBytes = 256 << 10;
const largestDirectory = 32 << 20;
/** Deflate packs at most about a thousand to one, so a piece this long unpacks to 4 MB at worst. */
const pieceBytes = 4096;

interface Entry {
  path: string;
  isEncrypted: boolean;
  method: number;
  checksum: number;
  packedSize: number;
  size: number;
  offset: number;
}

export function pack(paths: string[], texts: string[]): Blob {
  const files = Object.fromEntries(paths.map((path, index) => [path, strToU8(texts[index] ?? "")]));
  return new Blob([new Uint8Array(zipSync(files))], { type: "application/zip" });
}

export async function list(zip: Blob): Promise<Listed[]> {
  const entries = readEntries(await readDirectory(zip)).filter(({ path }) => !/[/\\]$/.test(path));
  const slice = slicer(zip);
  return entries.map((entry) => ({
    path: entry.path,
    open: () => Promise.resolve({ size: entry.size, read: () => unpack(slice, entry) }),
  }));
}

type Slice = (start: number, length: number) => Promise<Uint8Array>;

/** Each read is a round trip to the browser's own process, so neighbouring files share one. */
function slicer(zip: Blob): Slice {
  let blocks: { start: number; end: number; bytes: Promise<ArrayBuffer> }[] = [];
  return async (start, length) => {
    let block = blocks.find((block) => block.start <= start && start + length <= block.end);
    if (!block) {
      const end = start + Math.max(length, blockBytes);
      block = { start, end, bytes: zip.slice(start, end).arrayBuffer() };
      blocks = [block, ...blocks.slice(0, 31)];
    }
    return new Uint8Array(await block.bytes).slice(start - block.start, start - block.start + length);
  };
}

async function readDirectory(zip: Blob): Promise<DataView> {
  const tail = new DataView(await zip.slice(-endBytes - longestComment).arrayBuffer());
  let end = tail.byteLength - endBytes;
  while (end >= 0 && tail.getUint32(end, true) !== endMark) end--;
  if (end < 0) throw new Error("it is not a zip, or its end is missing");
  const [size, start] = [tail.getUint32(end + 12, true), tail.getUint32(end + 16, true)];
  if (start === 0xffffffff) throw new Error("it is a Zip64 archive. Unpack it and open its folder");
  if (start + size > zip.size) throw new Error("the zip's list of files is damaged");
  if (size > largestDirectory) throw new Error("it lists too many files. Unpack it and open the mission's folder");
  return new DataView(await zip.slice(start, start + size).arrayBuffer());
}

function readEntries(directory: DataView): Entry[] {
  const entries: Entry[] = [];
  for (let at = 0; at < directory.byteLength; ) {
    const short = (offset: number) => directory.getUint16(at + offset, true);
    const long = (offset: number) => directory.getUint32(at + offset, true);
    if (at + 46 > directory.byteLength || long(0) !== entryMark) throw new Error("the zip's list of files is damaged");
    const name = new Uint8Array(directory.buffer.slice(at + 46, at + 46 + short(28)));
    const utf8 = strFromU8(name);
    entries.push({
      path: utf8.includes("\ufffd") ? strFromU8(name, true) : utf8,
      isEncrypted: (short(8) & 1) === 1,
      method: short(10),
      checksum: long(16),
      packedSize: long(20),
      size: long(24),
      offset: long(42),
    });
    at += 46 + short(28) + short(30) + short(32);
  }
  return entries;
}

async function unpack(slice: Slice, entry: Entry): Promise<Uint8Array> {
  const { path, method, offset, packedSize, size } = entry;
  if (entry.isEncrypted || (method !== 0 && method !== 8)) {
    throw new Error(`\`${path}\` needs a password or an unusual method. Unpack the zip and open its folder`);
  }
  const damaged = new Error(`\`${path}\` is damaged in the zip`);
  const header = new DataView((await slice(offset, 30)).buffer);
  if (header.byteLength < 30 || packedSize > 2 * size + 1024) throw damaged;
  const start = offset + 30 + header.getUint16(26, true) + header.getUint16(28, true);
  const packed = await slice(start, packedSize);
  const bytes = method === 0 ? packed : inflate(packed, size);
  if (bytes?.length !== size || checksum(bytes) !== entry.checksum) throw damaged;
  return bytes;
}

/** Gives up as soon as the data proves longer than the directory says. */
function inflate(packed: Uint8Array, size: number): Uint8Array | undefined {
  const bytes = new Uint8Array(size);
  let filled = 0;
  const stream = new Inflate((piece) => {
    bytes.set(piece, filled);
    filled += piece.length;
  });
  try {
    for (let at = 0; at < packed.length; at += pieceBytes) {
      stream.push(packed.subarray(at, at + pieceBytes), at + pieceBytes >= packed.length);
    }
    return bytes;
  } catch {
    return undefined;
  }
}

function checksum(bytes: Uint8Array): number {
  const sum = new ZipPassThrough("");
  sum.ondata = () => undefined;
  sum.push(bytes, true);
  return sum.crc >>> 0;
}
