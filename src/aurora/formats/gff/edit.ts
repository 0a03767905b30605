// Changes a stored GFF, in either form, and keeps every byte that need not change.
import { WESTERN } from "../../../core/text.ts";
import { editBinaryGff } from "./edit-binary.ts";
import { editJsonGff } from "./edit-json.ts";
import type { Gff } from "./gff.ts";
import { isJsonGff } from "./read.ts";

/**
 * The bytes of `after`, made from the bytes that `before` was read from. Any difference is allowed: values, fields,
 * and list items that are added, removed or moved. It is quickest where the two share their unchanged parts.
 */
export function editGff(bytes: Uint8Array, before: Gff, after: Gff, encoding: string = WESTERN): Uint8Array {
  return (isJsonGff(bytes) ? editJsonGff : editBinaryGff)(bytes, before, after, encoding);
}
