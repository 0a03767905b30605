import { ROOT_ID } from "../../src/aurora/formats/gff/gff.ts";
import { writeBinaryGff } from "../../src/aurora/formats/gff/write.ts";
import { tableIn } from "../../src/operations/files/file-kind.ts";
import { bytesOf, fixture, read } from "../support/files.ts";

export const textOf = (bytes) => Buffer.from(bytes).toString();
export const file = (name, content) => ({ name, bytes: bytesOf(content) });
export const sample = (path) => ({ name: path, bytes: read(fixture(path)) });

/** A table's text from its header and rows, each a line of words. Aurora rows are numbered here. */
export const aurora = (header, ...rows) =>
  `2DA V2.0\n\n  ${header}\n${rows.map((row, at) => `${at} ${row}\n`).join("")}`;
export const infinity = (header, ...rows) => `2DA V1.0\n*\n  ${header}\n${rows.map((row) => `${row}\n`).join("")}`;

/** The header and rows that the engine reads, in the form that `aurora` and `infinity` take. */
export function linesOf(bytes) {
  const table = tableIn({ name: "table.2da", bytes }, {});
  const label = (row) => (table.dialect === "infinity" ? [row.label] : []);
  const rows = table.rows.map((row) => [...label(row), ...table.cells(row).map((cell) => cell ?? "****")]);
  return [table.columns, ...rows].map((cells) => cells.join(" "));
}

/** A struct from `{ label: value }`: a number is a dword, a pair is a type and a value, and a list is of structs. */
export function struct(fields, id = ROOT_ID) {
  const field = ([label, value]) => {
    if (!Array.isArray(value)) return { label, type: typeof value === "number" ? "dword" : "cexostring", value };
    if (typeof value[0] === "string") return { label, type: value[0], value: value[1] };
    return { label, type: "list", value: value.map((item, at) => struct(item, at)) };
  };
  return { id, fields: Object.entries(fields).map(field) };
}

export const gff = (type, fields) => writeBinaryGff({ type, root: struct(fields) });

/** A faction file. Every feeling is 50 but those in `feelings`, keyed as `"Wolf>Deer"`. */
export function factionFile(extra, feelings = {}) {
  const names = ["PC", "Hostile", "Commoner", "Merchant", "Defender", ...extra];
  const FactionList = names.map((FactionName, id) => ({
    FactionParentID: id < 5 ? ROOT_ID : 1,
    FactionName,
    FactionGlobal: ["word", 1],
  }));
  const RepList = names.flatMap((subject, FactionID1) =>
    names.slice(1).map((perceiver, at) => ({
      FactionID1,
      FactionID2: at + 1,
      FactionRep: feelings[`${perceiver}>${subject}`] ?? 50,
    })),
  );
  return gff("FAC ", { FactionList, RepList });
}
