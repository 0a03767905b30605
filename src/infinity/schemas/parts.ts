// The kinds of field that the Infinity Engine's records share.
import type { Severity } from "../../core/finding.ts";
import type { Loss } from "../../core/references/reference.ts";
import { type Gives, layout, type NumberPart, type TextPart } from "../../core/schema/binary-layout.ts";
import { i32, text, u16, u32, viewedAs } from "../../core/schema/binary-parts.ts";
import { type FieldSchema, type Pointer, resource, strref as talkEntry } from "../../core/schema/schema.ts";
import { RESREF_LENGTH } from "../formats/resource-types.ts";
import { LOSSES } from "../losses.ts";
import { isEnhanced } from "../open/game.ts";

type Integer = NumberPart & Gives<number>;

/** A resource's name. A view gives it in lower case, and empty where it names none. */
export function resref(at: number, meaning?: FieldSchema): TextPart & Gives<string> {
  return viewedAs({ ...text(at, RESREF_LENGTH, meaning), type: "resref" as const }, (stored) => {
    const name = stored.toLowerCase();
    return name === "none" ? "" : name;
  });
}

/** A place in the talk table. A view gives null where it names none. */
export function strref(at: number, meaning = talkEntry): NumberPart & Gives<number | null> {
  return viewedAs({ ...i32(at, meaning), initial: -1 }, (id) => (id === -1 ? null : id >>> 0));
}

/** The name that scripts and editors know an object by. */
export function label(at: number): TextPart & Gives<string> {
  return text(at, 32);
}

/** Names by position. An empty one is no name. */
export function oneOf(words: readonly string[]): FieldSchema {
  const names = new Map([...words.entries()].filter(([, word]) => word !== ""));
  return { names: () => names };
}

/** A number that a view gives as its word. */
export function word(part: Integer, words: readonly string[], otherwise?: string): NumberPart & Gives<string> {
  return viewedAs({ ...part, meaning: oneOf(words) }, (value) => words[value] || (otherwise ?? `type ${value}`));
}

export function yesOrNo(part: Integer): NumberPart & Gives<boolean> {
  return viewedAs({ ...part, meaning: oneOf(["no", "yes"]) }, (value) => value !== 0);
}

/** The names of the bits from the lowest, with `-` for one that has none; or each name with its value. */
export function bits(words: string | Readonly<Record<string, number>>): FieldSchema {
  const pairs =
    typeof words === "string" ? words.split(/\s+/).map((name, at) => [name, 2 ** at] as const) : Object.entries(words);
  const names = new Map(pairs.filter(([name]) => name !== "-").map(([name, bit]) => [bit, name]));
  return { names: () => names, isFlags: true };
}

/** `loss` is a severity and what the player meets; without one, the name's absence is not reported. */
export function names(types: string, ...loss: [Severity, string] | []): FieldSchema {
  const [severity, effect] = loss;
  return resource(types, { ...NAMES_NONE, loss: severity && effect ? { severity, effect } : null });
}

/** For a name whose absence has a rule of its own. */
export function namesOrLoses(types: string, loss: Loss): FieldSchema {
  return resource(types, { ...NAMES_NONE, loss });
}

/** Some tools fill an unused name with 0xFF. */
export const NAMES_NONE: Pick<Pointer, "none"> = { none: ["none", "\xff".repeat(RESREF_LENGTH)] };

export const looksLikeName = (stored: unknown): boolean => /^[\w#!@-]+$/.test(String(stored));

export const sound = names("wav", "note", "no sound plays");
export const script = names("bcs/bs", "warning", "this script never runs");
export const dialogue = names("dlg", "warning", "there is nothing to say");
export const icon = names("bam", "warning", "no picture is shown");
export const animation = names("vvc/bam/vef", "warning", "nothing is shown");
export const palette = names("bmp", "note", "its colours are wrong");

/** For a field that the engine reads only in some cases. Elsewhere real files hold junk in it. */
export function onlyIf(
  isUsed: (...known: Parameters<NonNullable<FieldSchema["choose"]>>) => unknown,
  meaning: FieldSchema,
): FieldSchema {
  return { choose: (siblings, context) => (isUsed(siblings, context) ? meaning : undefined) };
}

export function ifBit(flags: string, bit: number, meaning: FieldSchema): FieldSchema {
  return onlyIf((siblings) => (Number(siblings.value(flags) ?? 0) >>> bit) & 1, meaning);
}

export const ifEnhanced = (meaning: FieldSchema): FieldSchema => onlyIf((_, { game }) => isEnhanced(game.id), meaning);

/** In classic Icewind Dale and its sequel, `undroppable` means "magical" instead (GemRB). */
export const ITEM_RECORD_FLAG = { identified: 1, unstealable: 2, stolen: 4, undroppable: 8 } as const;

const [HELD_FLAGS, ICEWIND_HELD_FLAGS] = [bits(ITEM_RECORD_FLAG), bits("identified unstealable stolen magical")];

/** One stack of an item, as creatures, containers and stores hold it. */
export const HELD_ITEM_FIELDS = {
  /** Or a treasure placeholder. */
  item: resref(0x00, namesOrLoses("itm", LOSSES.heldItem)),
  expires: u16(0x08),
  /** The size of the stack, or the first ability's charges. */
  quantity: u16(0x0a),
  charges2: u16(0x0c),
  charges3: u16(0x0e),
  flags: u32(0x10, {
    choose: (_, { game }) => (game.id === "iwd" || game.id === "iwd2" ? ICEWIND_HELD_FLAGS : HELD_FLAGS),
  }),
};

export const HELD_ITEM = layout(0x14, HELD_ITEM_FIELDS);

export type ItemRecord = NonNullable<typeof HELD_ITEM.gives>;
