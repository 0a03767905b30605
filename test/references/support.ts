import { fac, field, gff, git, list } from "../aurora/factions/support.ts";
import { eeInstall } from "../support/aurora.ts";
import { inMemory, under } from "../support/files.ts";

export const resref = (label, value) => field(label, "resref", value);
export const text = (label, value) => field(label, "cexostring", value);
export const number = (label, value, type = "word") => field(label, type, value);
export const table = (columns, ...rows) =>
  `2DA V2.0\n\n ${columns}\n${rows.map((row, at) => `${at} ${row}\n`).join("")}`;
export const script = (body = "") => `void main() {\n${body}\n}\n`;
export const area = (name, ...more) => gff("ARE", [resref("ResRef", name), ...more]);
export const info = (areas, ...more) =>
  gff("IFO", [
    resref("Mod_Entry_Area", areas[0] ?? ""),
    list(
      "Mod_Area_list",
      areas.map((name) => [resref("Area_Name", name)]),
    ),
    ...more,
  ]);
export const exit = (tag, to, kind = 1, ...more) => [
  text("Tag", tag),
  text("LinkedTo", to),
  number("LinkedToFlags", kind, "byte"),
  ...more,
];
export const paletteOf = (...names) =>
  gff("ITP", [
    list("MAIN", [
      [
        list(
          "LIST",
          names.map((name) => [resref("RESREF", name)]),
        ),
      ],
    ]),
  ]);

export const STOCK = {
  "nw_stock.ncs": "",
  "appearance.2da": table("LABEL Size Speed", "Dwarf 1 1", "**** **** ****", "Elf 1 1"),
};

/** The files of a sound module with one area, `quay`, and these besides. */
export const moduleFiles = (files = {}) => ({
  "module.ifo": info(["quay"]),
  "repute.fac": fac(["Rats"]),
  "quay.are": area("quay"),
  "quay.git": git({}),
  ...files,
});

/** That module on a small game. An undefined file is left out, and a path with a slash lies outside the module. */
export function moduleWith(files = {}, { stock = STOCK, inputs = ["game", "m"], game = undefined } = {}) {
  const all = Object.entries(moduleFiles(files)).filter(([, content]) => content !== undefined);
  const inside = Object.fromEntries(all.filter(([path]) => !path.includes("/")));
  const outside = Object.fromEntries(all.filter(([path]) => path.includes("/")));
  return inMemory({ ...eeInstall(stock), ...under("m", inside), ...outside }, inputs, { game });
}
