// From a value that a person typed, by number or by name, to what a field stores.
import { knownFactions, loadFactions } from "../../aurora/factions/loaded.ts";
import { displayText } from "../../aurora/formats/gff/gff.ts";
import { ModscryError } from "../../core/errors.ts";
import { cached } from "../../core/maps.ts";
import { extensionOf, stemOf } from "../../core/paths.ts";
import { fitsPattern } from "../../core/references/matching.ts";
import { nearNames } from "../../core/references/near-names.ts";
import { presenceOf, seesAllNames } from "../../core/references/presence.ts";
import { describeTarget, type Link, namesOf } from "../../core/references/reference.ts";
import type { FieldSchema, SchemaContext } from "../../core/schema/schema.ts";
import { type Field, INTEGER_RANGES } from "../../core/schema/tree.ts";
import { didYouMean } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { rowNamed } from "../references/target.ts";
import type { EditScope } from "./scope.ts";
import type { Slot } from "./where.ts";

export const NUMBER = /^[+-]?(0x[\da-f]+|\d+\.?\d*|\.\d+)$/i;

/** A number, or the name of a faction, a row or one of the field's own choices. */
export function numberNamed(
  workspace: Workspace,
  meaning: FieldSchema | undefined,
  context: SchemaContext,
  typed: string,
): number {
  const text = typed.trim();
  if (NUMBER.test(text)) return text.startsWith("-") ? -Number(text.slice(1)) : Number(text.replace("+", ""));
  const { kind, scope = "" } = meaning?.points ?? {};
  if (kind === "faction") return loadFactions(workspace).factions.find(text);
  if (kind === "row")
    return cached(workspace.remember(rowsNamed), `${scope} ${text}`, () => rowNamed(workspace, scope, text));
  const names = [...(meaning?.names?.(context) ?? [])];
  const parts = meaning?.isFlags ? text.split(/\s*[|+,]\s*/) : [text];
  return parts.reduce((sum, part) => {
    const choice = /^0x[\da-f]+$/i.test(part)
      ? ([Number(part)] as const)
      : names.find(([, name]) => name.toLowerCase() === part.toLowerCase());
    if (choice) return meaning?.isFlags ? (sum | choice[0]) >>> 0 : choice[0];
    const near = didYouMean(
      part,
      names.map(([, name]) => name),
    );
    throw new ModscryError(
      "usage",
      `"${part}" is not a number${names.length > 0 ? ", nor a name that this field has" : ""}.`,
      {
        remedy:
          near ??
          (meaning?.names && names.length === 0
            ? "Its names are in an IDS file that is not open. Add the game with --in, or give the number."
            : "Give plain digits, with a point for any decimals."),
      },
    );
  }, 0);
}

const rowsNamed = (): Map<string, number> => new Map();

/** A resource's name is stored without its type. */
export function nameStored(meaning: FieldSchema | undefined, typed: string): string {
  const isTyped = meaning?.points?.kind === "resource" && meaning.points.scope.split("/").includes(extensionOf(typed));
  return isTyped ? stemOf(typed) : typed;
}

/** What a field of this type is to hold. It throws where that does not fit. */
export function valueFor(
  workspace: Workspace,
  type: Field["type"],
  slot: Slot,
  context: SchemaContext,
  typed: string,
): Field["value"] {
  if (type === "cexostring" || type === "cexolocstring") return nameStored(slot.meaning, typed);
  if (type === "resref")
    return workspace.engine.id === "aurora"
      ? nameStored(slot.meaning, typed).toLowerCase()
      : nameStored(slot.meaning, typed);
  if (type === "void" || type === "struct" || type === "list")
    throw new ModscryError("usage", `This field is a ${type}, which has no single value.`, {
      remedy: "Name a field inside it, such as ItemList[0].InventoryRes.",
    });
  if (type === "dword64" || type === "int64") {
    const wide = /^-?\d+$/.test(typed) ? BigInt(typed) : undefined;
    if (wide !== undefined && wide === (type === "int64" ? BigInt.asIntN : BigInt.asUintN)(64, wide)) return wide;
    throw new ModscryError("usage", `${typed} does not fit the type ${type}.`);
  }
  const number = switchedFlags(workspace, slot, context, typed) ?? numberNamed(workspace, slot.meaning, context, typed);
  if (type === "float" || type === "double") {
    const stored = type === "float" ? Math.fround(number) : number;
    if (Number.isFinite(stored)) return stored;
    throw new ModscryError("usage", `${typed} does not fit the type ${type}.`);
  }
  const [least, most] = INTEGER_RANGES[type];
  if (Number.isInteger(number) && number >= least && number <= most) return number;
  throw new ModscryError("usage", `${typed} does not fit the type ${type}.`, {
    remedy: `Use a whole number from ${least} to ${most}.`,
  });
}

/** `+cursed,-droppable` leaves the other flags as they are. */
function switchedFlags(
  workspace: Workspace,
  { field, meaning }: Slot,
  context: SchemaContext,
  typed: string,
): number | undefined {
  if (!meaning?.isFlags || (!/^[+-]/.test(typed.trim()) && !typed.includes("-"))) return undefined;
  const parts = typed.trim().split(/[\s,|]+|(?=-)|(?<=^[+-].*)(?=\+)/);
  if (!parts.every((part) => /^[+-]./.test(part)))
    throw new ModscryError("usage", `"${typed}" switches some flags, and names others bare.`, {
      remedy: "Put + or - before each.",
    });
  return parts.reduce((flags, part) => {
    const bits = numberNamed(workspace, meaning, context, part.slice(1));
    return (part[0] === "+" ? flags | bits : flags & ~bits) >>> 0;
  }, Number(field?.value));
}

/** Text matches in any letter case, but for a tag, and `*` stands for any characters. Flags by name need only be among those set. */
export function holdsValue(workspace: Workspace, slot: Slot, context: SchemaContext, typed: string): boolean {
  const { field, meaning, owner } = slot;
  if (!field) return meaning?.absentAs !== undefined && numberNamed(workspace, meaning, context, typed) === 0;
  const { type, label, value } = field;
  if (typed === "*" && typeof value !== "string") return true;
  if (typeof value === "number") {
    // A variable holds text in one item and a number in the next.
    if (meaning?.linksIn && !NUMBER.test(typed.trim())) return false;
    const switched = switchedFlags(workspace, slot, context, typed);
    if (switched !== undefined) return switched === value;
    const number = numberNamed(workspace, meaning, context, typed);
    if (meaning?.isFlags && number !== 0 && !NUMBER.test(typed.trim())) return (value & number) >>> 0 === number;
    return type === "float" ? Math.abs(value - number) < 1e-4 : value === number;
  }
  if (typeof value === "object" && type !== "cexolocstring")
    return valueFor(workspace, type, slot, context, typed) === value;
  const fold = (text: string): string => (meaning?.points?.kind === "tag" ? text : text.toLowerCase());
  const text = fold(type === "cexolocstring" ? (displayText(owner.struct, label, workspace) ?? "") : String(value));
  const wanted = fold(nameStored(meaning, typed));
  return wanted.includes("*") ? fitsPattern(wanted, text) : text === wanted;
}

/** Refuses a value that names something missing. */
export function requireThere(
  { index: { workspace, rules }, installed }: EditScope,
  { to, certain, loss, role }: Link,
): void {
  const name = describeTarget(to);
  const refuse = (problem: string, remedy?: string): never => {
    throw new ModscryError("refused", problem, { remedy });
  };
  if (to.kind === "resource" && certain && to.key.length > rules.longestName)
    refuse(`${to.key} is too long: a name has at most ${rules.longestName} characters.`);
  if (to.kind === "faction" && Number(to.key) >= (knownFactions(workspace)?.count ?? Number.POSITIVE_INFINITY))
    refuse(`There is no faction ${to.key}.`, "See the list with modscry factions.");
  if (!certain || role !== undefined || (loss === null && to.kind !== "row" && to.scope !== "are")) return;
  if (to.kind === "resource" && namesOf(to).some((each) => installed.has(each))) return;
  const presence = presenceOf(workspace, to);
  if (presence === "blank") refuse(`${name} is blank.`);
  if (presence === "missing")
    refuse(`There is no ${name}.`, to.kind === "resource" ? nearNames(workspace, to) : undefined);
  if (presence === "unknown" && to.kind === "resource" && !seesAllNames(workspace))
    refuse(
      `There is no ${name} among the open files.`,
      nearNames(workspace, to) ?? "If the game or a hak has it, add that with --in.",
    );
}
