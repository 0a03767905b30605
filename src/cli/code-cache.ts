// Keeps what V8 compiled during one run of a command for the next, since compiling takes longer than most answers.
import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { Script } from "node:vm";

/** V8 checks little of what it is given: not the source, nor damage, nor which build of Node made it. */
const MADE_BY = `modscry code 1, ${process.version} ${process.arch} ${process.execPath}`;

interface Compiled {
  readonly source: Buffer;
  readonly code: Buffer;
}

/** It is only an aid, so no failure to read or write it is ever reported. */
export class CodeCache {
  readonly #file: string;
  readonly #kept: Map<string, Compiled>;
  readonly #used = new Map<string, { readonly source: Buffer; readonly script: Script }>();
  #hasMissed = false;

  constructor(file: string) {
    this.#file = file;
    this.#kept = new Map(quietly(() => readCache(file)));
  }

  /** A CommonJS file as a function of `exports`, `require`, `module`, `__filename` and `__dirname`. */
  compile(filename: string): (...args: readonly unknown[]) => void {
    const [source, kept] = [readFileSync(filename), this.#kept.get(filename)];
    const cachedData = kept?.source.equals(source) ? kept.code : undefined;
    const text = `(function(exports,require,module,__filename,__dirname){${source}\n})`;
    const script = new Script(text, { filename, ...(cachedData && { cachedData }) });
    this.#hasMissed ||= !cachedData || script.cachedDataRejected === true;
    this.#used.set(filename, { source, script });
    return script.runInThisContext();
  }

  /** After the work, so that the functions which it called are among what is kept. */
  save(): void {
    if (!this.#hasMissed) return;
    const draft = `${this.#file}.${process.pid}`;
    quietly(() => {
      mkdirSync(dirname(this.#file), { recursive: true, mode: 0o700 });
      const all = new Map([...this.#kept].filter(([name]) => statSync(name, { throwIfNoEntry: false })));
      for (const [name, { source, script }] of this.#used) all.set(name, { source, code: script.createCachedData() });
      writeFileSync(draft, cacheBytes(all), { mode: 0o600 });
      renameSync(draft, this.#file);
    });
    quietly(() => rmSync(draft, { force: true }));
  }
}

/** A line of JSON and then the parts, all written twice: comparing two halves is far quicker than loading a hash. */
function cacheBytes(all: ReadonlyMap<string, Compiled>): Buffer {
  const sizes = [...all].map(([name, { source, code }]) => [name, source.length, code.length]);
  const parts = [...all.values()].flatMap(({ source, code }) => [source, code]);
  const half = [Buffer.from(`${JSON.stringify({ madeBy: MADE_BY, sizes })}\n`), ...parts];
  return Buffer.concat([...half, ...half]);
}

function readCache(file: string): [string, Compiled][] {
  // It will be run, so it must be this user's own.
  if (process.getuid && statSync(file).uid !== process.getuid()) return [];
  const bytes = readFileSync(file);
  if (!bytes.subarray(0, bytes.length / 2).equals(bytes.subarray(bytes.length / 2))) return [];
  let at = 0;
  const take = (length: number): Buffer => {
    at += length;
    return bytes.subarray(at - length, at);
  };
  const { madeBy, sizes }: { madeBy: string; sizes: [string, number, number][] } = JSON.parse(
    take(bytes.indexOf("\n") + 1).toString(),
  );
  if (madeBy !== MADE_BY) return [];
  return sizes.map(([name, source, code]) => [name, { source: take(source), code: take(code) }]);
}

function quietly<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
