import type { Naming } from "../../core/layers/file-layer.ts";
import { ResourceTypes } from "../../core/layers/name-index.ts";
import { extensionOf } from "../../core/paths.ts";

// biome-ignore format: a table
export const RESOURCE_TYPES = new ResourceTypes({
  bmp: 1, mve: 2, wav: 4, wfx: 5, plt: 6, bam: 1000, wed: 1001, chu: 1002, tis: 1003, mos: 1004, itm: 1005, spl: 1006,
  bcs: 1007, ids: 1008, cre: 1009, are: 1010, dlg: 1011, "2da": 1012, gam: 1013, sto: 1014, wmp: 1015, eff: 1016,
  bs: 1017, chr: 1018, vvc: 1019, vef: 1020, pro: 1021, bio: 1022, wbm: 1023, fnt: 1024, gui: 1026, sql: 1027,
  pvrz: 1028, glsl: 1029, tot: 1030, toh: 1031, menu: 1032, lua: 1033, ttf: 1034, png: 1035, bah: 1100, ini: 2050,
  src: 2051, maze: 2052,
});

export const RESREF_LENGTH = 8;

export const NAMING: Naming = {
  longestName: RESREF_LENGTH,
  resourceName(fileName) {
    const extension = extensionOf(fileName);
    return RESOURCE_TYPES.has(extension) || extension === "tlk" ? fileName.toLowerCase() : undefined;
  },
};
