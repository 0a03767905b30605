// What modscry remembers between runs, beside the undo store. Any of it may be deleted or damaged at any time.
import { createHash } from "node:crypto";
import {
  appendFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { crc32 } from "node:zlib";
import { attempt } from "../../../core/errors.ts";
import { onDisk } from "../../../node/disk-files.ts";
import { inHome } from "../../../node/home.ts";

const CHECKSUM_SIZE = 4;

export const digestOf = (content: Uint8Array | string): Buffer => createHash("sha1").update(content).digest();

/** One remembered value. Of each `kind`, only the `most` that were saved last are kept. */
export class CacheEntry<Value> {
  readonly #file: string;
  readonly #most: number;

  constructor(kind: string, key: readonly unknown[], most: number) {
    this.#file = inHome("cache", kind, digestOf(JSON.stringify(key)).toString("hex"));
    this.#most = most;
  }

  read(): Value | undefined {
    try {
      const stored = readFileSync(this.#file);
      const content = stored.subarray(0, -CHECKSUM_SIZE);
      return crc32(content) === stored.readUInt32LE(content.length) ? deserialize(content) : undefined;
    } catch {
      return undefined;
    }
  }

  /** A failure costs only time on the next run. */
  save(value: Value): void {
    const [folder, staged] = [dirname(this.#file), `${this.#file}.${process.pid}`];
    const save = (): void => {
      const content = serialize(value);
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      writeFileSync(staged, content);
      appendFileSync(staged, new Uint8Array(Uint32Array.of(crc32(content)).buffer));
      renameSync(staged, this.#file);
      const files = readdirSync(folder).map((name) => ({ name, saved: statSync(join(folder, name)).mtimeMs }));
      for (const { name } of files.sort((a, b) => b.saved - a.saved).slice(this.#most)) rmSync(join(folder, name));
    };
    attempt(() => onDisk(folder, save));
  }
}
