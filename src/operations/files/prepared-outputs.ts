import { attempt, ModscryError } from "../../core/errors.ts";
import type { Output } from "../../core/output.ts";

const BYTES_KEPT = 64 * 2 ** 20;

/**
 * A write is all or nothing, so each of many files is made beforehand, and a bad one can be set aside. The first
 * results are kept; the rest are made again when their turn comes, so that memory stays small.
 */
export class PreparedOutputs {
  #kept = 0;

  output(file: string, make: (isRepeat: boolean) => Uint8Array): Output | ModscryError {
    const bytes = attempt(() => make(false));
    if (bytes instanceof ModscryError) return bytes;
    this.#kept += bytes.length;
    return { file, pieces: this.#kept > BYTES_KEPT ? remade(make) : held(bytes) };
  }
}

// Two closures in one scope would both keep the bytes alive.
const held = (bytes: Uint8Array) => () => [bytes];
const remade = (make: (isRepeat: boolean) => Uint8Array) => () => [make(true)];
