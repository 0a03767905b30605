import { toHex } from "@exodus/bytes/hex.js";
import { align, unpaired } from "../../../core/merging/align.ts";
import { describePath, type Field, type FieldPath, type Struct, textIn } from "../../../core/schema/tree.ts";
import { NO_STRREF } from "../../../core/talk-file.ts";
import { counted } from "../../../core/words.ts";
import type { Gff } from "./gff.ts";

export interface FieldChange {
  /** `Placeable List[0].HP`. A list position is the new one, except for an item that was removed. */
  readonly path: string;
  /** The tag or blueprint of the innermost list item that has one. */
  readonly owner: string | null;
  /** As text, which keeps 64-bit numbers exact. Null where that side lacks the field. */
  readonly before: string | null;
  readonly after: string | null;
}

export interface GffDiff {
  readonly kind: "gff";
  readonly fields: readonly FieldChange[];
  /** How many floats differ by noise alone, and are not listed. */
  readonly noise: number;
}

/** nasher rounds to four decimals, and each save by the toolset can move a float by a step or two. */
const NOISE = { absolute: 1e-4, relative: 3e-7 } as const;
const ANGLE = /^(Bearing|Orientation)$/;
const NAMING_FIELDS = ["Tag", "TemplateResRef", "InventoryRes", "ResRef", "RESREF", "Area_Name", "Mod_Hak", "Name"];

/** Field order is no difference, and of a repeated label the first counts. */
export function diffGffs(before: Gff, after: Gff, exact: boolean): GffDiff {
  const walk = new Comparison(exact);
  walk.values(["__data_type"], null, before.type, after.type);
  walk.structs([], null, before.root, after.root);
  return { kind: "gff", fields: walk.changes, noise: walk.noise };
}

class Comparison {
  readonly changes: FieldChange[] = [];
  noise = 0;
  readonly #exact: boolean;
  readonly #hashes = new Map<Struct, number>();

  constructor(exact: boolean) {
    this.#exact = exact;
  }

  values(path: FieldPath, owner: string | null, before: string | null, after: string | null): void {
    if (before !== after) this.changes.push({ path: describePath(path), owner, before, after });
  }

  /** `oldPosition` is for list items, whose ids often just count along the list. */
  structs(path: FieldPath, owner: string | null, before: Struct, after: Struct, oldPosition?: number): void {
    if (before.id !== oldPosition || after.id !== path.at(-1))
      this.values([...path, "__struct_id"], owner, String(before.id | 0), String(after.id | 0));
    const [earlier, later] = [byLabel(before), byLabel(after)];
    for (const label of [...new Set([...earlier.keys(), ...later.keys()])].sort())
      this.#fields([...path, label], owner, earlier.get(label), later.get(label));
  }

  #fields(path: FieldPath, owner: string | null, before: Field | undefined, after: Field | undefined): void {
    if (!before || !after) this.values(path, owner, before ? shown(before) : null, after ? shown(after) : null);
    else if (before.type !== after.type)
      this.values(path, owner, `${before.type} ${shown(before)}`, `${after.type} ${shown(after)}`);
    else if (before.type === "struct" && after.type === "struct") this.structs(path, owner, before.value, after.value);
    else if (before.type === "list" && after.type === "list") this.#lists(path, owner, before.value, after.value);
    else if (Object.is(before.value, after.value)) return;
    else if (!this.#exact && isNoise(before, after)) this.noise++;
    else this.values(path, owner, shown(before), shown(after));
  }

  #lists(path: FieldPath, owner: string | null, before: readonly Struct[], after: readonly Struct[]): void {
    const keys = (keyOf: (item: Struct) => string | number) => ({
      before: before.map(keyOf),
      after: after.map(keyOf),
    });
    const pairs = align(
      keys((item) => this.#hash(item)),
      keys((item) => nameOf(item) ?? ""),
    );
    for (const at of unpaired(pairs, before.length))
      if (before[at]) this.values([...path, at], nameOf(before[at]) ?? owner, summary(before[at]), null);
    for (const [at, item] of after.entries()) {
      const [old, name] = [before[pairs[at] ?? -1], nameOf(item) ?? owner];
      if (old) this.structs([...path, at], name, old, item, pairs[at]);
      else this.values([...path, at], name, null, summary(item));
    }
  }

  /** Only a hint for pairing: every pair is still compared in full. A sum, so that field order does not count. */
  #hash(struct: Struct): number {
    let sum = this.#hashes.get(struct);
    if (sum !== undefined) return sum;
    sum = 0;
    for (const field of struct.fields) sum = (sum + hashOfText(`${field.label} ${this.#rough(field)}`)) | 0;
    this.#hashes.set(struct, sum);
    return sum;
  }

  #rough(field: Field): string | number {
    if (field.type === "list") return field.value.map((item) => this.#hash(item)).join();
    if (field.type === "struct") return this.#hash(field.value);
    return typeof field.value === "number" ? Math.round(field.value * 100) : shown(field);
  }
}

function byLabel({ fields }: Struct): Map<string, Field> {
  return new Map(fields.toReversed().map((field) => [field.label, field]));
}

function hashOfText(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ (hash >>> 15) ^ text.charCodeAt(at), 0x5bd1e995);
  return hash;
}

function isNoise(before: Field, { value }: Field): boolean {
  if ((before.type !== "float" && before.type !== "double") || typeof value !== "number") return false;
  const distance = Math.abs(before.value - value);
  const least = ANGLE.test(before.label) ? Math.min(distance, Math.abs(distance - 2 * Math.PI)) : distance;
  const steps = before.type === "float" ? Math.abs(value) * NOISE.relative : 0;
  return Number.isFinite(least) && least <= NOISE.absolute + steps;
}

/** What a builder knows an object by. */
function nameOf(struct: Struct): string | undefined {
  return NAMING_FIELDS.map((label) => textIn(struct, label)).find(Boolean);
}

function summary({ fields }: Struct): string {
  return `{${fields.length > 4 ? counted(fields.length, "field") : fields.map((field) => `${field.label}: ${shown(field)}`).join(", ")}}`;
}

function shown(field: Field): string {
  switch (field.type) {
    case "list":
      return `[${counted(field.value.length, "item")}]`;
    case "struct":
      return summary(field.value);
    case "void":
      return `0x${toHex(field.value)}`;
    case "cexostring":
    case "resref":
      return JSON.stringify(field.value);
    case "cexolocstring": {
      const { strref, strings } = field.value;
      const texts = strings
        .toSorted((a, b) => a.id - b.id)
        .map(({ id, text }) => `${id ? `${id}: ` : ""}${JSON.stringify(text)}`);
      return [...(strref === NO_STRREF ? [] : [`strref ${strref}`]), ...texts].join(", ") || "no text";
    }
    default:
      return Object.is(field.value, -0) ? "-0" : field.type === "float" ? shortFloat(field.value) : String(field.value);
  }
}

/** The fewest digits that give the same 32-bit float. */
function shortFloat(value: number): string {
  const candidates = [6, 7, 8, 9].map((digits) => Number(value.toPrecision(digits)));
  return String(candidates.find((each) => Math.fround(each) === value) ?? value);
}
