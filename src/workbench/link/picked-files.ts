import { ModscryError } from "../../core/errors.ts";
import { type Files, folderTree } from "../../core/files.ts";

declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

/** Each read is a slow trip to the browser's own process, so files are read in blocks, and the blocks are kept. */
const BLOCK = 2 ** 18;
const BYTES_KEPT = 2 ** 28;
/** A pick up to this size is a module or a mod, all of whose files will be wanted. */
const SMALL_PICK = { files: 5_000, bytes: 2 ** 26 };
const READS_AT_ONCE = 64;

/** Files that the user picked, read by range. Works only in a worker. */
export class PickedFiles implements Files {
  readonly list: Files["list"];
  readonly #byPath: ReadonlyMap<string, Blob>;
  readonly #onStale: (file: string) => void;
  readonly #blocks = new Map<string, Uint8Array>();
  #bytesKept = 0;
  /** The files that an answer rests on. */
  readonly #used = new Set<string>();
  #readFromMemory = new Set<string>();

  constructor(byPath: ReadonlyMap<string, Blob>, onStale: (file: string) => void) {
    [this.#byPath, this.#onStale, this.list] = [byPath, onStale, folderTree(byPath.keys())];
  }

  size(file: string): number | undefined {
    return this.#byPath.get(file)?.size;
  }

  read(file: string, offset: number, length: number): Uint8Array {
    if (this.#blocks.has(`0 ${file}`)) this.#readFromMemory.add(file);
    this.#used.add(file);
    const start = offset - (offset % BLOCK);
    if (offset + length > start + BLOCK) return this.#fetch(file, offset, length);
    const block = this.#blocks.get(`${start} ${file}`) ?? this.#keep(file, start, this.#fetch(file, start, BLOCK));
    return block.slice(offset - start, offset - start + length);
  }

  /** Reads a small folder's files side by side, which is several times faster than one by one when asked. */
  async preload(folder: string): Promise<void> {
    const inside = [...this.#byPath.keys()].filter((file) => file.startsWith(`${folder}/`));
    if (inside.length > SMALL_PICK.files) return;
    if (inside.reduce((sum, file) => sum + (this.size(file) ?? 0), 0) > SMALL_PICK.bytes) return;
    await inBatches(inside, async (file) => {
      const bytes = await this.#range(file, 0, BLOCK)
        .arrayBuffer()
        .catch(() => undefined);
      if (bytes) this.#keep(file, 0, new Uint8Array(bytes));
    });
  }

  versionOf(file: string): string {
    const blob = this.#byPath.get(file);
    return `${blob?.size} ${blob instanceof File && blob.lastModified}`;
  }

  /** Whether every file in use is still as it was picked. One that is not read again would never show its change. */
  recheck(): Promise<boolean> {
    return this.#areFresh([...this.#used]);
  }

  /** A preloaded file may have changed before it was wanted. */
  checkLatestReads(): Promise<boolean> {
    const files = [...this.#readFromMemory];
    this.#readFromMemory = new Set();
    return this.#areFresh(files);
  }

  async #areFresh(files: readonly string[]): Promise<boolean> {
    let isFresh = true;
    await inBatches(files, (file) =>
      this.#range(file, 0, 1)
        .arrayBuffer()
        .catch(() => {
          isFresh = false;
          this.#onStale(file);
        }),
    );
    return isFresh;
  }

  #range(file: string, offset: number, length: number): Blob {
    const blob = this.#byPath.get(file) ?? new Blob();
    return offset === 0 && length >= blob.size ? blob : blob.slice(offset, offset + length);
  }

  #keep(file: string, start: number, block: Uint8Array): Uint8Array {
    if (this.#bytesKept > BYTES_KEPT) {
      this.#blocks.clear();
      this.#bytesKept = 0;
    }
    this.#blocks.set(`${start} ${file}`, block);
    this.#bytesKept += block.length;
    return block;
  }

  #fetch(file: string, offset: number, length: number): Uint8Array {
    try {
      return new Uint8Array(new FileReaderSync().readAsArrayBuffer(this.#range(file, offset, length)));
    } catch {
      this.#onStale(file);
      throw new ModscryError("disk", "It has changed or moved since it was picked.", {
        file,
        remedy: "Pick it again.",
      });
    }
  }
}

async function inBatches(files: readonly string[], visit: (file: string) => Promise<unknown>): Promise<void> {
  for (let at = 0; at < files.length; at += READS_AT_ONCE)
    await Promise.all(files.slice(at, at + READS_AT_ONCE).map(visit));
}
