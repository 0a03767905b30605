// The strings of a compiled script (NCS). They are sought by their instruction's bytes, so a few may be none.
import { expectSignature, sourceOf } from "../../../core/bytes.ts";
import { damaged } from "../../../core/errors.ts";
import { withinLimit } from "../../../core/limits.ts";
import type { Link } from "../../../core/references/reference.ts";
import { latin1 } from "../../../core/text.ts";
import { possibleLinks } from "./names.ts";

const HEADER = { size: 13, fileSize: 9 } as const;
/** CONSTS, and the upper byte of a short string's length. */
const PUSH_STRING = "\x04\x05\x00";
/** ADDSS. */
const JOIN_STRINGS = "\x14\x23";
/** Room for the instructions of a tail such as `IntToString(Random(9) + 1)`. */
const TAIL_BYTES = 48;

export function parseCompiledLinks(bytes: Uint8Array): Link[] {
  withinLimit("scriptBytes", bytes.length);
  expectSignature(sourceOf(bytes), "a compiled script (NCS)", ["NCS V1.0"]);
  if (
    bytes.length < HEADER.size ||
    new DataView(bytes.buffer, bytes.byteOffset).getUint32(HEADER.fileSize) > bytes.length
  )
    throw damaged("The compiled script is cut short.", { remedy: "Compile it again." });
  const code = latin1(bytes);
  const links = new Map<string, Link>();
  for (let at = code.indexOf(PUSH_STRING); at >= 0; at = code.indexOf(PUSH_STRING, at + 1)) {
    const start = at + PUSH_STRING.length + 1;
    const end = start + (bytes[start - 1] ?? 0);
    const text = code.slice(start, end).replaceAll("*", " ");
    const tail = code.slice(end, end + TAIL_BYTES);
    const forms = tail.startsWith(JOIN_STRINGS) ? [text, `*${text}`] : [text];
    const found = forms.flatMap((form) => possibleLinks(form, {}, tail.includes(JOIN_STRINGS, 1)));
    for (const link of found) links.set(link.to.key, link);
  }
  return [...links.values()];
}
