// Creatures, items, spells, stores and tables. A `name` is a string reference.
import { type Abilities, withAbilities } from "./abilities.ts";
import { Body, record } from "./record.ts";

const NO_STRING = 0xffffffff;
const EMPTY_SLOT = 0xffff;
const BACKPACK = 21;
/** The selected weapon, which follows the slots. */
const FIST = 1000;

/** An item record, or just the item's name. Flag 8 is "undroppable". */
export type Held = string | { readonly item: string; readonly count?: number; readonly flags?: number };

export function itemRecord(held: Held): Uint8Array {
  const { item, count, flags } = typeof held === "string" ? { item: held } : held;
  return record(20, { text: { 0: item }, u16: { 10: count }, u32: { 16: flags } });
}

export interface Cre {
  readonly name?: number;
  readonly xp?: number;
  readonly power?: number;
  readonly gold?: number;
  readonly state?: number;
  readonly items?: readonly Held[];
  /** From slot to position in `items`. Without it, the items fill the backpack. */
  readonly slots?: Readonly<Record<number, number>>;
}

export function cre({ name = NO_STRING, xp, power, gold, state, items = [], slots }: Cre = {}): Uint8Array {
  const filled = slots ?? Object.fromEntries(items.map((_, at) => [BACKPACK + at, at]));
  const indexes = Array.from({ length: 38 }, (_, slot) => filled[slot] ?? EMPTY_SLOT);
  const body = new Body(0x2d4);
  const u32 = {
    8: name,
    12: name,
    20: xp,
    24: power,
    28: gold,
    32: state,
    696: body.add([...indexes, FIST, 0].map((index) => record(2, { u16: { 0: index } }))),
    700: body.add(items.map(itemRecord)),
    704: items.length,
  };
  return body.after(record(0x2d4, { text: { 0: "CRE V1.0" }, u16: { 36: 8, 38: 8 }, u32 }));
}

export interface Itm extends Abilities {
  readonly name?: number;
  readonly price?: number;
  readonly stack?: number;
  readonly type?: number;
  /** Droppable (4) and displayable (8) unless given. */
  readonly flags?: number;
}

export function itm({ name = NO_STRING, price, stack = 1, type, flags = 12, ...more }: Itm = {}): Uint8Array {
  const header = record(0x72, {
    text: { 0: "ITM V1  " },
    u16: { 28: type, 56: stack },
    u32: { 8: name, 12: name, 24: flags, 52: price, 80: NO_STRING, 84: NO_STRING },
  });
  return withAbilities(header, 56, more);
}

export function spl({ name = NO_STRING, ...more }: Abilities & { readonly name?: number } = {}): Uint8Array {
  return withAbilities(record(0x72, { text: { 0: "SPL V1  " }, u32: { 8: name, 52: 1, 80: NO_STRING } }), 40, more);
}

export interface Sto {
  readonly name?: number;
  /** 0 store, 1 tavern, 2 inn, 3 temple, 5 bag. */
  readonly type?: number;
  /** 1 buys, 2 sells, 0x10 takes donations, 0x20 cures, 0x40 serves drinks. */
  readonly flags?: number;
  readonly markup?: number;
  readonly stock?: readonly Held[];
  readonly drinks?: readonly { readonly name?: number; readonly price: number; readonly rumour: number }[];
  readonly cures?: readonly { readonly spell: string; readonly price: number }[];
  readonly tavernRumours?: string;
  readonly templeRumours?: string;
}

export function sto(store: Sto = {}): Uint8Array {
  const { name = NO_STRING, type, flags, markup = 100, stock = [], drinks = [], cures = [] } = store;
  const body = new Body(0x9c);
  const u32 = {
    8: type,
    12: name,
    16: flags,
    20: markup,
    24: 50,
    52: body.add(stock.flatMap((held) => [itemRecord(held), record(8, { u32: { 0: 1 } })])),
    56: stock.length,
    76: body.add(
      drinks.map((each) => record(20, { u32: { 8: each.name ?? NO_STRING, 12: each.price, 16: each.rumour } })),
    ),
    80: drinks.length,
    112: body.add(cures.map(({ spell, price }) => record(12, { text: { 0: spell }, u32: { 8: price } }))),
    116: cures.length,
  };
  const text = { 0: "STORV1.0", 68: store.tavernRumours, 84: store.templeRumours };
  return body.after(record(0x9c, { text, u32 }));
}

/** An aligned 2DA. The columns and each row are given as words with spaces between. */
export function twoDa(columns: string, rows: readonly string[], defaultValue = "*"): string {
  const lines = [` ${columns}`, ...rows].map((line) => line.split(/ +/));
  const widths: number[] = [];
  for (const line of lines)
    for (const [at, word] of line.entries()) widths[at] = Math.max(widths[at] ?? 0, word.length);
  const aligned = lines.map((line) =>
    line
      .map((word, at) => word.padEnd(widths[at] ?? 0))
      .join(" ")
      .trimEnd(),
  );
  return ["2DA V1.0", defaultValue, ...aligned, ""].join("\r\n");
}

/** Column labels that count: `numbered(2, 20)`. */
export function numbered(first: number, last: number): string {
  return Array.from({ length: last - first + 1 }, (_, at) => first + at).join(" ");
}
