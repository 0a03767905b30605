// An installer's variables, as far as they can be known without running it.
import { cached } from "../../../core/maps.ts";

/** Stands in a value for any text that is not known. Installers are read as bytes, so none holds it. */
export const HOLE = "\uffff";

/** A hole that each of the mod's languages can be put in afterwards. */
export const ANY_LANGUAGE = `${HOLE}\ufffc`;

const HOLES = /[\uffff\ufffc]+/g;

export function isKnown(text: string): boolean {
  return !text.includes(HOLE);
}

/** Matches every text that a value with holes may turn out to be. */
export function patternOf(text: string): RegExp {
  const parts = text.split(HOLES).map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  // Looking ahead for each part in turn finds its first place, and never goes back to try a later one.
  const middle = parts.slice(1, -1).map((part, at) => `(?=(.*?${part}))\\${at + 1}(?:)`);
  return new RegExp(parts.length > 1 ? `^${parts[0]}${middle.join("")}.*${parts.at(-1)}$` : `^${parts[0]}$`, "is");
}

/** For people, with `*` for each hole. */
export function withStars(text: string): string {
  return text.replace(HOLES, "*");
}

/** What several values start and end with, around a hole if they differ. */
function sharedBy(values: readonly string[]): string {
  return values.reduce((a, b) => {
    if (a === b) return a;
    const most = Math.min(a.length, b.length, 100);
    let [head, tail] = [0, 0];
    while (head < most && a[head] === b[head]) head++;
    while (head + tail < most && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
    return `${a.slice(0, head)}${HOLE}${a.slice(a.length - tail)}`.replace(HOLES, HOLE);
  });
}

type Scope = Map<string, string>;

/** What a stretch of statements set: each variable's earlier value, by scope. */
type Journal = Map<Scope, Map<string, string | undefined>>;

const [KEY_END, PART_END] = ["\ufffe", "\ufffd"];

/** A value past this length is not kept, so that a loop that doubles one cannot fill the memory. */
const LONGEST_VALUE = 2 ** 20;

export class Variables {
  readonly #scopes: Scope[];
  readonly #journals: Journal[] = [];
  /** Names that were set without being fully known, as patterns. */
  readonly #builtNames = new Map<string, RegExp>();

  constructor(initial: Readonly<Record<string, string>>) {
    this.#scopes = [new Map(Object.entries(initial))];
  }

  get(name: string): string | undefined {
    for (let at = this.#scopes.length - 1; at >= 0; at--) {
      const value = this.#scopes[at]?.get(name);
      if (value !== undefined) return value;
    }
    if (!isKnown(name)) return HOLE;
    // WeiDU makes a variable of each symbol in spell.ids.
    const caster = /^(WIZARD|CLERIC)_[A-Z]/.exec(name)?.[1];
    if (caster) return `SP${caster === "WIZARD" ? "WI" : "PR"}${HOLE}`;
    return undefined;
  }

  /** Undefined where that cannot be told. */
  isSet(name: string): boolean | undefined {
    const value = this.get(name);
    if (value !== undefined) return value === HOLE ? undefined : true;
    return [...this.#builtNames.values()].some((pattern) => pattern.test(name)) ? undefined : false;
  }

  set(name: string, value: string, isGlobal = false): void {
    if (!isKnown(name)) cached(this.#builtNames, name, () => patternOf(name));
    else this.#put(this.#scopes.at(isGlobal ? 0 : -1) as Scope, name, value.length > LONGEST_VALUE ? HOLE : value);
  }

  /** Fills in each `%name%`. One that was not seen to be set may be one of WeiDU's own. */
  filledIn(text: string): string {
    let [result, from] = ["", 0];
    for (let open = text.indexOf("%"); open >= 0 && result.length <= LONGEST_VALUE; ) {
      const close = text.indexOf("%", open + 1);
      if (close < 0) break;
      const name = text.slice(open + 1, close);
      const value = this.get(name) ?? (/^[a-z_][\w#!-]*$/i.test(name) ? HOLE : undefined);
      if (value !== undefined) [result, from] = [result + text.slice(from, open) + value, close + 1];
      open = value === undefined ? close : text.indexOf("%", from);
    }
    return result.length > LONGEST_VALUE ? HOLE : result + text.slice(from);
  }

  /** Each key of an array, in its parts. Undefined where they are not all known. */
  keysOf(array: string): string[][] | undefined {
    const keys = this.get(`$${array}`) ?? "";
    if (!isKnown(keys)) return undefined;
    return keys
      .split(KEY_END)
      .slice(1)
      .map((key) => key.split(PART_END));
  }

  addKey(array: string, parts: readonly string[]): void {
    const [keys, key] = [this.get(`$${array}`) ?? "", KEY_END + parts.join(PART_END)];
    // The keys are searched only for an element that has been set before.
    const isListed = this.get([array, ...parts].join("_")) !== undefined && (keys + KEY_END).includes(key + KEY_END);
    if (!isListed) this.set(`$${array}`, isKnown(key) ? keys + key : HOLE);
  }

  /** A function sees its caller's variables, but what it sets ends with it. */
  scoped<Value>(work: () => Value): Value {
    this.#scopes.push(new Map());
    try {
      return work();
    } finally {
      this.#scopes.pop();
    }
  }

  /** Tries each way from the same start, and keeps what they agree on. One that returns false never comes back. */
  eitherOf(ways: readonly (() => boolean)[]): boolean {
    const outcomes = ways.flatMap((way) => this.#tried(way) ?? []);
    for (const scope of this.#scopes) {
      const names = new Set(outcomes.flatMap((outcome) => [...(outcome.get(scope)?.keys() ?? [])]));
      for (const name of names) {
        this.#put(
          scope,
          name,
          sharedBy(outcomes.map((outcome) => outcome.get(scope)?.get(name) ?? this.get(name) ?? HOLE)),
        );
      }
    }
    return outcomes.length > 0;
  }

  /** Takes back what the way set, and gives the values that it had set. */
  #tried(way: () => boolean): Journal | undefined {
    const journal: Journal = new Map();
    this.#journals.push(journal);
    const cameBack = way();
    this.#journals.pop();
    for (const [scope, values] of journal)
      for (const [name, earlier] of values) {
        values.set(name, scope.get(name));
        if (earlier === undefined) scope.delete(name);
        else scope.set(name, earlier);
      }
    return cameBack ? journal : undefined;
  }

  #put(scope: Scope, name: string, value: string): void {
    const journal = this.#journals.at(-1);
    const earlier = journal && cached(journal, scope, () => new Map());
    if (earlier && !earlier.has(name)) earlier.set(name, scope.get(name));
    scope.set(name, value);
  }
}
