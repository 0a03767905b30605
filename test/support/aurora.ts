import { writeErf } from "../../src/aurora/formats/erf-write.ts";
import { ROOT_ID } from "../../src/aurora/formats/gff.ts";
import { writeBinaryGff } from "../../src/aurora/formats/gff-write.ts";
import { RESOURCE_TYPES } from "../../src/aurora/formats/resource-types.ts";
import { assemble } from "../../src/core/output.ts";
import { padded, u16, u32 } from "./archives.ts";
import { bytesOf } from "./files.ts";

/** A table whose one cell says where it came from. */
export const marked = (mark) => `2DA V2.0\n\n From\n0 ${mark}\n`;

export const erf = (entries, name = "x.hak") =>
  assemble(
    writeErf(
      name,
      Object.entries(entries).map(([name, content]) => ({ name, read: () => bytesOf(content) })),
    ),
  );

export function moduleIfo({ haks = [], talk = "", oldHak = "" } = {}) {
  const text = (label, value) => ({ label, type: "cexostring", value });
  const list = {
    label: "Mod_HakList",
    type: "list",
    value: haks.map((hak) => ({ id: 8, fields: [text("Mod_Hak", hak)] })),
  };
  return writeBinaryGff({
    type: "IFO ",
    root: { id: ROOT_ID, fields: [text("Mod_CustomTlk", talk), text("Mod_Hak", oldHak), list] },
  });
}

/** A KEY and its one BIF, by path under `root`. */
export function keyAndBif(root, keyPath, bifPath, resources) {
  const entries = Object.entries(resources).map(([name, content]) => {
    const [stem, extension] = name.split(".");
    return { stem, type: RESOURCE_TYPES.number(extension), data: Buffer.from(content) };
  });
  let end = 20 + entries.length * 16;
  const table = entries.map(({ data, type }, at) => {
    end += data.length;
    return u32(at, end - data.length, data.length, type);
  });
  const name = Buffer.from(bifPath.replaceAll("/", "\\"));
  return {
    [`${root}/${bifPath}`]: Buffer.concat([
      Buffer.from("BIFFV1  "),
      u32(entries.length, 0, 20),
      ...table,
      ...entries.map(({ data }) => data),
    ]),
    [`${root}/${keyPath}`]: Buffer.concat([
      Buffer.concat([Buffer.from("KEY V1  "), u32(1, entries.length, 64, 76 + name.length)], 64),
      ...[u32(0, 76), u16(name.length), u16(1), name],
      ...entries.flatMap(({ stem, type }, at) => [padded(stem, 16), u16(type), u32(at)]),
    ]),
  };
}

export const eeInstall = (resources, root = "game") => keyAndBif(root, "data/nwn_base.key", "data/base.bif", resources);

export function talkTable(strings, language = 0) {
  const texts = strings.map((text) => Buffer.from(text, "latin1"));
  const offsetOf = (at) => Buffer.concat(texts.slice(0, at)).length;
  const entries = texts.map((text, at) => Buffer.concat([u32(1), Buffer.alloc(24), u32(offsetOf(at), text.length, 0)]));
  return Buffer.concat([
    Buffer.from("TLK V3.0"),
    u32(language, texts.length, 20 + texts.length * 40),
    ...entries,
    ...texts,
  ]);
}
