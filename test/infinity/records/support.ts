import { RECORD_FORMATS } from "../../../src/infinity/schemas/records.ts";

export { game, gameFiles } from "../loot/support.ts";

export const formatOf = (extension) => RECORD_FORMATS.find(({ extensions }) => extensions[0] === extension);

/** A struct as a plain object. */
export function plain({ fields }) {
  const inner = ({ type, value }) => (type === "list" ? value.map(plain) : type === "struct" ? plain(value) : value);
  return Object.fromEntries(fields.map((field) => [field.label, inner(field)]));
}

export const fieldsIn = (extension, bytes) => plain(formatOf(extension).record.parse(bytes).root);

/** A copy with other bytes or text at some offsets. */
export function patched(bytes, changes) {
  const copy = bytes.slice();
  for (const [at, value] of Object.entries(changes)) copy.set(Buffer.from(value, "latin1"), Number(at));
  return copy;
}
