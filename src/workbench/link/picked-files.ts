import { ModscryError } from "../../core/errors.ts";
import { type Files, folderTree } from "../../core/files.ts";

declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

/** Each read is a trip to the browser's own process, so small reads share one block. */
const BLOCK = 64 * 1024;
const BLOCKS_KEPT = 256;

/** Files that the user picked, read by range. Works only in a worker. */
export class PickedFiles implements Files {
  readonly list: Files["list"];
  readonly #byPath: ReadonlyMap<string, Blob>;
  readonly #onStale: (file: string) => void;
  readonly #blocks = new Map<string, Uint8Array>();
  readonly #used = new Set<string>();

  constructor(byPath: ReadonlyMap<string, Blob>, onStale: (file: string) => void) {
    [this.#byPath, this.#onStale, this.list] = [byPath, onStale, folderTree(byPath.keys())];
  }

  size(file: string): number | undefined {
    return this.#byPath.get(file)?.size;
  }

  read(file: string, offset: number, length: number): Uint8Array {
    const start = offset - (offset % BLOCK);
    if (offset + length > start + BLOCK) return this.#fetch(file, offset, length);
    const key = `${start} ${file}`;
    const block = this.#blocks.get(key) ?? this.#fetch(file, start, BLOCK);
    if (this.#blocks.size >= BLOCKS_KEPT) this.#blocks.clear();
    this.#blocks.set(key, block);
    return block.slice(offset - start, offset - start + length);
  }

  /** Tries each file that an answer has rested on, as one that is not read again would never show its change. */
  async recheck(): Promise<void> {
    this.#blocks.clear();
    for (const file of [...this.#used])
      await this.#byPath
        .get(file)
        ?.slice(0, 1)
        .arrayBuffer()
        .catch(() => this.#onStale(file));
  }

  #fetch(file: string, offset: number, length: number): Uint8Array {
    this.#used.add(file);
    try {
      const range = this.#byPath.get(file)?.slice(offset, offset + length) ?? new Blob();
      return new Uint8Array(new FileReaderSync().readAsArrayBuffer(range));
    } catch {
      this.#onStale(file);
      throw new ModscryError("disk", "It has changed or moved since it was picked.", {
        file,
        remedy: "Pick it again.",
      });
    }
  }
}
