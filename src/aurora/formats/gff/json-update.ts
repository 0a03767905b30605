// Brings a JSON source up to date with what the toolset saved, and changes no more than a builder did.
import type { Field, Struct } from "../../../core/schema/tree.ts";
import { pairFields, pairItems, sameField, sameStruct } from "./edit-pairs.ts";
import type { Gff } from "./gff.ts";

/** nasher drops these: the toolset changes the second at every save, and `nwn_gff` once choked on the first. */
const DROPPED: Readonly<Record<string, string>> = { "IFO ": "Mod_ID", "ARE ": "Version" };
const ANGLE = /^(Bearing|Orientation)$/;

/** A GFF as nasher would put it in a new source, with its floats rounded to `decimals` places. */
export function asNewSource({ type, root }: Gff, decimals: number): Gff {
  const fields = root.fields.filter(({ label }) => label !== DROPPED[type]);
  return { type, root: roundedStruct({ ...root, fields }, decimals) };
}

/** `source` itself where `saved` means the same. Otherwise the two share every part that does. */
export function updatedSource(source: Gff, saved: Gff, decimals: number): Gff {
  if (source.type === saved.type && sameStruct(source.root, saved.root)) return source;
  const fresh = asNewSource(saved, decimals).root;
  const fields = [...fresh.fields, ...source.root.fields.filter(({ label }) => label === DROPPED[saved.type])];
  const root = new Update(decimals).struct(source.root, { ...fresh, fields });
  return root === source.root && source.type === saved.type ? source : { type: saved.type, root };
}

class Update {
  readonly #decimals: number;

  constructor(decimals: number) {
    this.#decimals = decimals;
  }

  struct(source: Struct, saved: Struct): Struct {
    const pairs = pairFields(source, saved);
    const fields = saved.fields.map((field, at) => this.#field(source.fields[pairs[at] ?? -1], field));
    const isKept = (field: Field, at: number): boolean => field === source.fields[pairs[at] ?? -1];
    if (fields.length !== source.fields.length || !fields.every(isKept)) return { id: saved.id, fields };
    return saved.id === source.id ? source : { id: saved.id, fields: source.fields };
  }

  #field(source: Field | undefined, saved: Field): Field {
    if (source?.type === "struct" && saved.type === "struct") {
      const value = this.struct(source.value, saved.value);
      return value === source.value ? source : { ...saved, value };
    }
    if (source?.type === "list" && saved.type === "list") {
      const alike = source.value.map((item) => roundedStruct(item, this.#decimals));
      const value = pairItems(alike, saved.value).map((from, at) => {
        const [old, item] = [source.value[from ?? -1], saved.value[at] as Struct];
        return old ? this.struct(old, item) : item;
      });
      const isSame = value.length === source.value.length && value.every((item, at) => item === source.value[at]);
      return isSame ? source : { ...saved, value };
    }
    return source && this.#meansSame(source, saved) ? source : saved;
  }

  #meansSame(source: Field, saved: Field): boolean {
    if (source.type === "cexolocstring" && saved.type === "cexolocstring") {
      const strings = saved.value.strings.toSorted((a, b) => a.id - b.id);
      return sameField(source, { ...saved, value: { ...saved.value, strings } });
    }
    if (source.type !== "float" || saved.type !== "float")
      return sameField(roundedField(source, this.#decimals), saved);
    // Each save can move a float by a step or two, across a point of rounding, or turn an angle by a whole circle.
    const distance = Math.abs(source.value - saved.value);
    const least = ANGLE.test(source.label) ? Math.min(distance, Math.abs(distance - 2 * Math.PI)) : distance;
    return sameField(source, saved) || least <= 0.5 * 10 ** -this.#decimals + Math.abs(saved.value) * 2 ** -22;
  }
}

function roundedStruct({ id, fields }: Struct, decimals: number): Struct {
  return { id, fields: fields.map((field) => roundedField(field, decimals)) };
}

function roundedField(field: Field, decimals: number): Field {
  if (field.type === "struct") return { ...field, value: roundedStruct(field.value, decimals) };
  if (field.type === "list") return { ...field, value: field.value.map((item) => roundedStruct(item, decimals)) };
  if (field.type !== "float" && field.type !== "double") return field;
  const near = rounded(field.value, decimals);
  const value = ANGLE.test(field.label) && near === rounded(-Math.PI, decimals) ? -near : near;
  return { ...field, value: field.type === "float" ? Math.fround(value) : value };
}

/** As C's `%.4f`, which takes an exact tie to the even digit, where `toFixed` takes it away from zero. */
function rounded(value: number, decimals: number): number {
  if (Number.isInteger(value) || !Number.isFinite(value)) return value;
  const halves = value * 2 ** (decimals + 1);
  const longer = Number.isInteger(halves) && halves % 2 !== 0 ? value.toFixed(decimals + 1) : "";
  return Number(/[02468]5$/.test(longer) ? longer.slice(0, -1) : value.toFixed(decimals));
}
