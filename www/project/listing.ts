// Lists what was dropped or chosen, without reading any of it.

export interface Listed {
  path: string;
  open(): Promise<{ size: number; read(): Promise<Uint8Array> }>;
}

/** More than this is somebody's whole disk, dropped by mistake. */
export const mostFiles = 100_000;
export const tooManyFiles = (): Error => new Error(`it holds over ${mostFiles.toLocaleString("en")} files`);

export function listFile(path: string, get: () => Promise<File>): Listed {
  return {
    path,
    async open() {
      const file = await get();
      return { size: file.size, read: async () => new Uint8Array(await file.arrayBuffer()) };
    },
  };
}

export async function listEntries(entries: FileSystemEntry[], found: Listed[] = []): Promise<Listed[]> {
  for (const entry of entries) {
    if (found.length >= mostFiles) throw tooManyFiles();
    if (entry.isFile) {
      found.push(listFile(entry.fullPath, () => new Promise((entry as FileSystemFileEntry).file.bind(entry))));
    } else if (!entry.name.startsWith(".")) {
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      // A reader gives a hundred or so at a time.
      const next = () => new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
      for (let batch = await next(); batch.length > 0; batch = await next()) await listEntries(batch, found);
    }
  }
  return found;
}
