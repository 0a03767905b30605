// Changes a stored GFF, in either form, and keeps every byte that need not change.
import { WESTERN } from "../../../core/text.ts";
import { editBinaryGff } from "./edit-binary.ts";
import { editJsonGff } from "./edit-json.ts";
import type { Gff } from "./gff.ts";
import { isJsonGff } from "./read.ts";

/**
 * The bytes of `after`, made from the bytes that `before` was read from. Numbers and strings are changed where they
 * lie, and a JSON list grows or shrinks at its end. Any other difference, such as a new field, has the file written anew.
 */
export function editGff(bytes: Uint8Array, before: Gff, after: Gff, encoding: string = WESTERN): Uint8Array {
  return (isJsonGff(bytes) ? editJsonGff : editBinaryGff)(bytes, before, after, encoding);
}
