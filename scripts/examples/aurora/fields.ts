import { ROOT_ID } from "../../../src/aurora/formats/gff/gff.ts";
import { writeJsonGff } from "../../../src/aurora/formats/gff/json-write.ts";
import type { Field, Struct } from "../../../src/core/schema/tree.ts";
import { NO_STRREF } from "../../../src/core/talk-file.ts";

const number =
  (type: "byte" | "word" | "dword" | "int" | "float") =>
  (label: string, value: number): Field => ({ label, type, value });
export const [byte, word, dword, int, float] = [
  number("byte"),
  number("word"),
  number("dword"),
  number("int"),
  number("float"),
];
export const text = (label: string, value: string): Field => ({ label, type: "cexostring", value });
export const resref = (label: string, value: string): Field => ({ label, type: "resref", value });
export const shown = (label: string, value: string): Field => ({
  label,
  type: "cexolocstring",
  value: { strref: NO_STRREF, strings: [{ id: 0, text: value }] },
});
export const list = (label: string, id: number, items: readonly (readonly Field[])[]): Field => ({
  label,
  type: "list",
  value: items.map((fields): Struct => ({ id, fields })),
});

/** GFFs by resource name, as the JSON files of a folder. */
export function jsonSources(
  folder: string,
  sources: Readonly<Record<string, readonly Field[]>>,
): Record<string, string> {
  return Object.fromEntries(
    Object.entries(sources).map(([name, fields]) => [
      `${folder}/${name}.json`,
      writeJsonGff({ type: `${name.slice(-3).toUpperCase()} `, root: { id: ROOT_ID, fields } }),
    ]),
  );
}
