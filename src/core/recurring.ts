import { latin1 } from "./text.ts";

const SLOTS = 2 ** 13;

/** The hash of some bytes and one more. That of none is 0. */
export const hashWith = (hash: number, byte: number): number => (hash * 101 + byte) & (SLOTS - 1);

/**
 * Knows a short run of bytes again, so that a name which comes up thousands of times is decoded and looked up once.
 * A newcomer takes the place of whatever had its hash, which bounds the memory.
 */
export class Recurring<Value> {
  /** For each slot, the length of its run and then the bytes. */
  readonly #runs: Uint8Array;
  readonly #slotSize: number;
  readonly #values: Value[];
  readonly #make: (text: string) => Value;

  /** A run of `slotSize` bytes or more, which is at most 256, is made anew each time. */
  constructor(slotSize: number, make: (text: string) => Value) {
    this.#runs = new Uint8Array(SLOTS * slotSize);
    this.#slotSize = slotSize;
    this.#make = make;
    this.#values = new Array<Value>(SLOTS).fill(make(""));
  }

  /** `hash` is that of these bytes, which the caller works out while it looks for their end. */
  at(bytes: Uint8Array, start: number, end: number, hash: number): Value {
    const runs = this.#runs;
    const slot = hash * this.#slotSize;
    let at = start;
    if (runs[slot] === end - start) {
      while (at < end && bytes[at] === runs[slot + 1 + at - start]) at++;
      if (at === end) return this.#values[hash] as Value;
    }
    return this.#learn(bytes.subarray(start, end), hash);
  }

  #learn(run: Uint8Array, hash: number): Value {
    if (run.length >= this.#slotSize) return this.#make(latin1(run));
    // For so little, a decoder takes longer to start than to run.
    const value = this.#make(Reflect.apply(String.fromCharCode, null, run));
    this.#runs[hash * this.#slotSize] = run.length;
    this.#runs.set(run, hash * this.#slotSize + 1);
    this.#values[hash] = value;
    return value;
  }
}
