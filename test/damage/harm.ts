import fc from "fast-check";
import { ModscryError } from "../../src/index.ts";

/** How many damaged inputs each parser gets. A long run sets MODSCRY_FUZZ_RUNS. */
export const RUNS = Number(process.env.MODSCRY_FUZZ_RUNS ?? 300);

const EDGE_NUMBERS = [0, 1, 2, 0xff, 0x100, 0xffff, 0x10000, 0x7fffffff, 0x80000000, 0xfffffffe, 0xffffffff];
const ODD_WORDS = [
  '"',
  "\n",
  "\r",
  " ",
  "\0",
  "{",
  "]",
  ",",
  "*",
  "****",
  "-1",
  "0",
  "1e999",
  "99999999999999999999",
  "null",
  "__proto__",
  "constructor",
  "\xff",
];

/** Most structure lies in a file's header, so half of all harm goes there. */
const place = fc.oneof(fc.nat(200), fc.nat());
const harm = fc.oneof(
  fc.record({ kind: fc.constant("cut"), at: place }),
  fc.record({ kind: fc.constant("byte"), at: place, value: fc.nat(255) }),
  fc.record({
    kind: fc.constant("number"),
    at: place,
    value: fc.oneof(fc.constantFrom(...EDGE_NUMBERS), fc.nat(5000)),
  }),
  fc.record({ kind: fc.constant("splice"), at: place, length: fc.nat(12), text: fc.constantFrom("", ...ODD_WORDS) }),
  fc.record({ kind: fc.constant("word"), at: fc.nat(), text: fc.constantFrom(...ODD_WORDS) }),
);
export const harms = fc.array(harm, { minLength: 1, maxLength: 4 });

export function harmed(sample, steps) {
  let bytes = Buffer.from(sample);
  for (const { kind, value, length, text, ...step } of steps) {
    if (bytes.length < 4) break;
    const at = step.at % bytes.length;
    if (kind === "cut") bytes = bytes.subarray(0, at);
    else if (kind === "byte") bytes[at] = value;
    else if (kind === "number") bytes.writeUInt32LE(value, Math.min(at & ~1, bytes.length - 4));
    else {
      const rest = bytes.subarray(at).toString("latin1");
      bytes = Buffer.concat([
        bytes.subarray(0, at),
        Buffer.from(kind === "word" ? rest.replace(/(?<=\s)[\w.*-]+/, text) : text + rest.slice(length), "latin1"),
      ]);
    }
  }
  return new Uint8Array(bytes);
}

/** Lets our own error pass, and nothing else. */
export function valueOrOwnError(work) {
  try {
    work();
  } catch (error) {
    if (!(error instanceof ModscryError)) throw error;
  }
}
