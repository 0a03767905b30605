import { latin1 } from "./text.ts";

const SLOTS = 2 ** 14;
/** Below this, a decoder takes longer to start than to run. */
const SHORT = 64;

/** The hash of some bytes and one more. That of none is 0. */
export const hashWith = (hash: number, byte: number): number => (hash * 101 + byte) & (SLOTS - 1);

/**
 * Knows a short run of bytes again, so that a name which comes up thousands of times is decoded and looked up once.
 * A newcomer takes the place of whatever had its hash, which bounds the memory.
 */
export class Recurring<Value> {
  readonly #texts = new Array<string>(SLOTS).fill("");
  readonly #values: Value[];
  readonly #make: (text: string) => Value;

  constructor(make: (text: string) => Value) {
    this.#make = make;
    this.#values = new Array<Value>(SLOTS).fill(make(""));
  }

  /** `hash` is that of these bytes, which the caller works out while it looks for their end. */
  at(bytes: Uint8Array, start: number, end: number, hash: number): Value {
    const text = this.#texts[hash] as string;
    let isKnown = text.length === end - start;
    for (let at = start; isKnown && at < end; at++) isKnown = bytes[at] === text.charCodeAt(at - start);
    if (!isKnown) {
      const run = bytes.subarray(start, end);
      this.#texts[hash] = run.length < SHORT ? Reflect.apply(String.fromCharCode, null, run) : latin1(run);
      this.#values[hash] = this.#make(this.#texts[hash] as string);
    }
    return this.#values[hash] as Value;
  }
}
