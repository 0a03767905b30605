// What each kind of argument points at, and what the player meets where that is missing.
import type { Link, Loss, Target } from "../../../core/references/reference.ts";
import { linksOf, type Pointer } from "../../../core/schema/schema.ts";
import { RESREF_LENGTH } from "../../formats/resource-types.ts";

const names = (scope: string, loss: Loss | null, none = ["none"]): Pointer => ({ kind: "resource", scope, loss, none });
const error = (effect: string): Loss => ({ severity: "error", effect });
const warning = (effect: string): Loss => ({ severity: "warning", effect });
/** Scripts often ask after the things of another game or mod, on purpose. */
const NEVER_THERE: Loss = { severity: "note", effect: "the script never finds it" };

const spell = names("spl", error("nothing is cast"));
const knownSpell = names("spl", NEVER_THERE);

export const ARGUMENTS = {
  creature: names("cre", error("no creature appears")),
  newItem: names("itm", error("no item is made")),
  handedItem: names("itm", { severity: "note", effect: "nothing is handed over" }),
  item: names("itm", NEVER_THERE),
  spell,
  spellNumber: spell,
  knownSpell,
  knownSpellNumber: knownSpell,
  script: names("bcs/bs", warning("no script runs in its place")),
  cutscene: names("bcs", error("the cutscene never plays")),
  dialogue: names("dlg", error("there is nothing to say")),
  store: names("sto", error("the store does not open")),
  destination: names("are", error("there is nowhere to go")),
  area: names("are", NEVER_THERE),
  /** Where a variable is kept. */
  scope: names("are", null, ["global", "locals", "myarea", "kaputz"]),
  worldMap: names("wmp", error("there is no map")),
  table: names("2da", error("the action has nothing to read")),
  visual: names("vef/vvc/bam", warning("nothing is shown")),
  picture: names("mos", null),
  palette: names("bmp", warning("the colours do not change")),
  // Sounds and movies also lie in folders that are not read.
  sound: names("wav", null),
  movie: names("wbm/mve", null),
  strref: { kind: "strref", scope: "" },
  /** Text in a call that is not known. */
  unknown: { kind: "name", scope: "", isDoubtful: true },
} as const satisfies Record<string, Pointer>;

export type ArgumentKind = keyof typeof ARGUMENTS;
export type LinkPlace = Pick<Link, "line" | "range" | "owner">;

export function isNumber(kind: string): boolean {
  return kind === "strref" || kind.endsWith("Number");
}

/** Whether a script's link makes its item, or hands it over. */
export function givesItem({ loss }: Link): boolean {
  return loss === ARGUMENTS.newItem.loss || loss === ARGUMENTS.handedItem.loss;
}

/** The links of a name as a script writes it. WeiDU fills `%variable%` in as it installs. */
export function nameLinks(pointer: Pointer, name: string, place: LinkPlace): Link[] {
  if (name.includes("%"))
    return linksOf({ ...pointer, isDoubtful: true }, name.replace(/(%[^%]*%?)+/g, "*").toLowerCase(), place);
  if (pointer.kind === "name") return /^[^\s*]{1,8}$/.test(name) ? linksOf(pointer, name, place) : [];
  // The engine reads only so many characters of a name.
  const isCut = name.length > RESREF_LENGTH;
  const links = linksOf(
    isCut ? { ...pointer, deriveOptional: (whole) => [whole.slice(0, RESREF_LENGTH)] } : pointer,
    name,
    place,
  );
  // Compiled, a scope is the first six characters of its variable's name.
  return pointer === ARGUMENTS.scope ? links.map((link) => ({ ...link, keepsLength: true })) : links;
}

const SPELL_PREFIXES = ["marw", "sppr", "spwi", "spin", "spcl"];

/** Spell 2304 is `spwi304` (IESDP). Compiled scripts hold 0 where there is no argument. */
export function numberLinks(kind: ArgumentKind, number: number, place: LinkPlace): Link[] {
  if (number <= 0) return [];
  if (kind === "strref") return linksOf(ARGUMENTS.strref, number, place);
  const name = `${SPELL_PREFIXES[Math.floor(number / 1000)] ?? "marw"}${String(number % 1000).padStart(3, "0")}`;
  return linksOf({ ...ARGUMENTS[kind], derive: () => [name] }, String(number), place);
}

export function isNumberedSpell(name: string): boolean {
  return /^(sp(pr|wi|in|cl)|marw)\d{3}$/.test(name);
}

/** `Format.hidesNames` for scripts: a spell can go by its number or its name in spell.ids, and any name by a variable. */
export function hidesNames(_: Uint8Array, { scope, key }: Target, holds: (text: string) => boolean): boolean {
  return (/^(spl)?$/.test(scope) && isNumberedSpell(key)) || holds("%");
}
