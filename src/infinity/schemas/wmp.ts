// World maps (IESDP).
import { type FileLayouts, layout } from "../../core/schema/binary-layout.ts";
import { array, i32, pool, run, section, slice, u32 } from "../../core/schema/binary-parts.ts";
import { bits, icon, label, names, onlyIf, resref, strref } from "./parts.ts";

const ambush = names("are", "error", "the game crashes when the party is waylaid there");

const LINK = layout(0xd8, {
  destination: u32(0x00, { indexInto: "areas" }),
  entrance: label(0x04),
  /** In spans of four hours. */
  travelTime: u32(0x24),
  arrivalEdge: u32(0x28, bits("north east south west")),
  encounterAreas: array(
    5,
    resref(
      0x2c,
      onlyIf(({ parent }) => parent?.value("encounterChance"), ambush),
    ),
  ),
  encounterChance: u32(0x54),
});

const links = (at: number) =>
  slice(LINK, { first: u32(at), count: u32(at + 4), meaning: { identity: ["destination"] } });

const PLACE = layout(0xf0, {
  area: resref(0x00, names("are", "warning", "the party cannot travel there")),
  originalArea: resref(0x08, names("are")),
  scriptName: label(0x10),
  flags: u32(0x30, bits("visible visibleFromNeighbours reachable visited")),
  ...run(i32(0x34), "icon x y"),
  name: strref(0x40),
  tooltip: strref(0x44),
  loadingScreen: resref(0x48, names("mos", "note", "no picture is shown while it loads")),
  northLinks: links(0x50),
  westLinks: links(0x58),
  southLinks: links(0x60),
  eastLinks: links(0x68),
});

const MAP = layout(0xb8, {
  background: resref(0x00, names("mos", "error", "the map has no picture")),
  ...run(u32(0x08), "width height number"),
  name: strref(0x14),
  ...run(i32(0x18), "startX startY"),
  icons: resref(0x30, icon),
  flags: u32(0x38, bits("colouredIcons ignoresPalette")),
  areas: section(PLACE, { offset: u32(0x24), count: u32(0x20), meaning: { identity: ["area"] } }),
  links: pool(LINK, { offset: u32(0x28), count: u32(0x2c) }),
});

export const WMP: FileLayouts = {
  kind: "a world map (WMP)",
  versions: { "WMAPV1.0": layout(0x10, { maps: section(MAP, { offset: u32(0x0c), count: u32(0x08) }) }) },
};
