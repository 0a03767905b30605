// A record as a tree of named fields. GFF is stored as one, and the Infinity formats are read into one.

/** In the order of their numbers in a binary GFF. */
// biome-ignore format: a table
export const FIELD_TYPES = [
  "byte", "char", "word", "short", "dword", "int", "dword64", "int64", "float", "double",
  "cexostring", "resref", "cexolocstring", "void", "struct", "list",
] as const;

export type FieldType = (typeof FIELD_TYPES)[number];

export const INTEGER_RANGES = {
  byte: [0, 0xff],
  char: [-0x80, 0x7f],
  word: [0, 0xffff],
  short: [-0x8000, 0x7fff],
  dword: [0, 0xffffffff],
  int: [-0x80000000, 0x7fffffff],
} as const;

export interface LocalizedString {
  /** 0xFFFFFFFF for none. */
  readonly strref: number;
  /** An id is the language times two, plus one for the feminine form. */
  readonly strings: readonly { readonly id: number; readonly text: string }[];
}

interface FieldOf<Type extends FieldType, Value> {
  readonly label: string;
  readonly type: Type;
  readonly value: Value;
}

export type Field =
  | FieldOf<keyof typeof INTEGER_RANGES | "float" | "double", number>
  | FieldOf<"dword64" | "int64", bigint>
  | FieldOf<"cexostring" | "resref", string>
  | FieldOf<"cexolocstring", LocalizedString>
  | FieldOf<"void", Uint8Array>
  | FieldOf<"struct", Struct>
  | FieldOf<"list", readonly Struct[]>;

export interface Struct {
  /** Unsigned. */
  readonly id: number;
  /** In file order. A label can repeat, and then the first counts. */
  readonly fields: readonly Field[];
}

export interface Tree {
  /** What the file calls itself: `"UTC "`, `"ITM V1  "`. */
  readonly type: string;
  readonly root: Struct;
}

/** Labels and list positions from the root: `["Creature List", 3, "FactionID"]`. */
export type FieldPath = readonly (string | number)[];

/** `Creature List[3].FactionID`. */
export function describePath(path: FieldPath): string {
  return path.map((step, at) => (typeof step === "number" ? `[${step}]` : at > 0 ? `.${step}` : step)).join("");
}

/** To a field, or an item of it. A spread would take room for many more steps, which tells in a scan. */
export function pathTo(struct: FieldPath, label: FieldPath[number], item?: number): FieldPath {
  const path = new Array<string | number>(struct.length + (item === undefined ? 1 : 2));
  for (let at = 0; at < struct.length; at++) path[at] = struct[at] as string | number;
  path[struct.length] = label;
  if (item !== undefined) path[struct.length + 1] = item;
  return path;
}

export function fieldIn(struct: Struct, label: string): Field | undefined {
  const { fields } = struct;
  for (let at = 0; at < fields.length; at++) if ((fields[at] as Field).label === label) return fields[at];
  return undefined;
}

/** With those that the first hides. */
export function fieldsIn(struct: Struct, label: string): Field[] {
  return struct.fields.filter((field) => field.label === label);
}

/** The field at the end of a path. */
export function fieldAt(root: Struct, path: FieldPath): Field | undefined {
  const owner = structAt(root, path.slice(0, -1));
  return owner && fieldIn(owner, String(path.at(-1)));
}

/** The struct field, or the item of a list, at the end of a path. */
export function structAt(root: Struct, path: FieldPath): Struct | undefined {
  const last = path.at(-1);
  if (last === undefined) return root;
  const field = fieldAt(root, typeof last === "number" ? path.slice(0, -1) : path);
  if (typeof last === "number") return field?.type === "list" ? field.value[last] : undefined;
  return field?.type === "struct" ? field.value : undefined;
}

export function numberIn(struct: Struct, label: string): number | undefined {
  const value = fieldIn(struct, label)?.value;
  return typeof value === "number" ? value : undefined;
}

export function textIn(struct: Struct, label: string): string | undefined {
  const value = fieldIn(struct, label)?.value;
  return typeof value === "string" ? value : undefined;
}

export function listIn(struct: Struct, label: string): readonly Struct[] {
  const field = fieldIn(struct, label);
  return field?.type === "list" ? field.value : [];
}

/** The paths of fields that an earlier field of the same label hides. */
export function repeatedLabels(root: Struct): FieldPath[] {
  const [repeated, path] = [[] as FieldPath[], [] as (string | number)[]];
  /** For each depth, the number of the last struct that had each label. */
  const lastIn: Map<string, number>[] = [];
  let structs = 0;
  const visit = ({ fields }: Struct, depth: number): void => {
    const number = ++structs;
    lastIn[depth] ??= new Map();
    const seen = lastIn[depth];
    for (const { label, type, value } of fields) {
      path.push(label);
      if (seen.get(label) === number) repeated.push([...path]);
      seen.set(label, number);
      if (type === "struct") visit(value, depth + 1);
      else if (type === "list")
        for (let at = 0; at < value.length; at++) {
          path.push(at);
          visit(value[at] as Struct, depth + 1);
          path.pop();
        }
      path.pop();
    }
  };
  visit(root, 0);
  return repeated;
}
