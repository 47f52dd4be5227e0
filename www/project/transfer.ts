// Moves files between the disk and a playground. src/web/ui/transfer is the other side, and decides what is read.

import { reasonOf } from "../failure.ts";
import { listEntries, listFile, type Listed } from "./listing.ts";
import * as zips from "./zip.ts";

/** One drop on its way in. Choosing comes first, and `deliver` or `refuse` last. */
interface Intake {
  /** The index of the zip to open, if that is what these loose files come to. */
  chooseZip(names: string[]): number | undefined;
  /** The indexes of the paths that are wanted. */
  choose(paths: string[], isFolder: boolean): Uint32Array;
  /** Takes the files that were chosen last, and gives the indexes of the further ones that they include. */
  chooseIncluded(contents: Uint8Array[]): Uint32Array;
  /** Why so many files, or files of these sizes, cannot be taken. */
  checkSizes(sizes: Float64Array): string | undefined;
  deliver(contents: Uint8Array[]): void;
  refuse(reason: string): void;
  free(): void;
}

export interface Transfer {
  onUpload(begin: (name: string) => Intake): void;
  pickFiles(asFolder: boolean): void;
  save(name: string, text: string): void;
  download(name: string, paths: string[], texts: string[], onFailure: (reason: string) => void): void;
}

/** Takes drops on `root`, which has the class `dropping` while files hover over it and `reading` until they are in. */
export function createTransfer(root: HTMLElement): Transfer {
  let begin: ((name: string) => Intake) | undefined;
  const receive = (files: File[], folder?: { name: string; list: () => Promise<Listed[]> }) => {
    const name = folder?.name ?? (files.length === 1 ? files[0]?.name : undefined) ?? "";
    if (!begin || (!folder && files.length === 0)) return;
    root.classList.add("reading");
    void take(begin(name), files, folder?.list).finally(() => root.classList.remove("reading"));
  };

  onDrop(root, (data) => {
    const entries = [...data.items].map((item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
    const name = entries.length === 1 ? (entries[0]?.name ?? "") : "";
    const hasFolder = entries.some((entry) => entry.isDirectory);
    receive([...data.files], hasFolder ? { name, list: () => listEntries(entries) } : undefined);
  });

  return {
    onUpload: (callback) => void (begin = callback),

    pickFiles(asFolder) {
      const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
      input.webkitdirectory = asFolder;
      input.onchange = () => {
        const files = [...(input.files ?? [])];
        const name = files[0]?.webkitRelativePath.split("/")[0];
        receive(files, name ? { name, list: () => Promise.resolve(listFiles(files)) } : undefined);
      };
      input.click();
    },

    save: (name, text) => saveFile(name, new Blob([text])),

    download(name, paths, texts, onFailure) {
      try {
        saveFile(name, zips.pack(paths, texts));
      } catch (error) {
        onFailure(reasonOf(error));
      }
    },
  };
}

function saveFile(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function listFiles(files: File[]): Listed[] {
  return files.map((file) => listFile(file.webkitRelativePath || file.name, () => Promise.resolve(file)));
}

async function take(intake: Intake, files: File[], listFolder?: () => Promise<Listed[]>): Promise<void> {
  try {
    const zip = listFolder ? undefined : files[intake.chooseZip(files.map(({ name }) => name)) ?? -1];
    const list = listFolder ?? (zip && (() => zips.list(zip)));
    const listed = list ? await list() : listFiles(files);
    const paths = listed.map(({ path }) => path);
    let wanted = intake.choose(paths, list !== undefined);
    const check = (sizes: number[]) => {
      const refusal = intake.checkSizes(Float64Array.from(sizes));
      if (refusal) throw new Error(refusal);
    };
    const sizes: number[] = [];
    const contents: Uint8Array[] = [];
    while (wanted.length > 0) {
      // Their number alone may be too much, and asking each for its size is slow.
      check([]);
      const files = [...wanted].flatMap((index) => listed[index] ?? []);
      const opened = await Promise.all(files.map((file) => file.open()));
      sizes.push(...opened.map(({ size }) => size));
      check(sizes);
      // A few at a time, so that the first bad file ends it.
      while (opened.length > 0) contents.push(...(await Promise.all(opened.splice(0, 32).map((file) => file.read()))));
      wanted = intake.chooseIncluded(contents.slice(-files.length));
    }
    intake.deliver(contents);
  } catch (error) {
    intake.refuse(reasonOf(error));
  } finally {
    intake.free();
  }
}

/** Listens ahead of the editor, which would paste a dropped file's text. Dragged text is left to it. */
function onDrop(root: HTMLElement, take: (data: DataTransfer) => void): void {
  let depth = 0;
  const steps = { dragenter: 1, dragover: 0, dragleave: -1, drop: -Infinity };
  for (const [type, step] of Object.entries(steps)) {
    const listener = (event: Event) => {
      if (!(event instanceof DragEvent && event.dataTransfer?.types.includes("Files"))) return;
      event.preventDefault();
      event.stopPropagation();
      // A row that is redrawn under the pointer never reports that it was left.
      depth = type === "dragleave" && !event.relatedTarget ? 0 : Math.max(depth + step, Number(type === "dragover"));
      root.classList.toggle("dropping", depth > 0);
      if (type === "drop") take(event.dataTransfer);
    };
    root.addEventListener(type, listener, { capture: true });
  }
}
