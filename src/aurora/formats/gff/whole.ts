import { attempt } from "../../../core/errors.ts";
import { latin1 } from "../../../core/text.ts";
import { isBinaryGff, requireWholeGff } from "./binary.ts";

/** A quick look, without parsing, for the commonest damage: a file that is cut short. */
export function looksLikeWholeGff(bytes: Uint8Array): boolean {
  if (isBinaryGff(bytes)) return attempt(() => requireWholeGff(bytes)) === undefined;
  return /[\r\n]\}\s*$/.test(latin1(bytes.subarray(-16)));
}
