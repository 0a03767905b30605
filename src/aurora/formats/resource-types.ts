import type { Naming } from "../../core/layers/file-layer.ts";
import { ResourceTypes } from "../../core/layers/name-index.ts";
import { extensionOf } from "../../core/paths.ts";

// biome-ignore format: a table
export const RESOURCE_TYPES = new ResourceTypes({
  res: 0, bmp: 1, mve: 2, tga: 3, wav: 4, wfx: 5, plt: 6, ini: 7, bmu: 8, mpg: 9, txt: 10, plh: 2000, tex: 2001,
  mdl: 2002, thg: 2003, fnt: 2005, lua: 2007, slt: 2008, nss: 2009, ncs: 2010, mod: 2011, are: 2012, set: 2013,
  ifo: 2014, bic: 2015, wok: 2016, "2da": 2017, tlk: 2018, txi: 2022, git: 2023, bti: 2024, uti: 2025, btc: 2026,
  utc: 2027, dlg: 2029, itp: 2030, btt: 2031, utt: 2032, dds: 2033, bts: 2034, uts: 2035, ltr: 2036, gff: 2037,
  fac: 2038, bte: 2039, ute: 2040, btd: 2041, utd: 2042, btp: 2043, utp: 2044, dft: 2045, gic: 2046, gui: 2047,
  css: 2048, ccs: 2049, btm: 2050, utm: 2051, dwk: 2052, pwk: 2053, btg: 2054, utg: 2055, jrl: 2056, sav: 2057,
  utw: 2058, "4pc": 2059, ssf: 2060, hak: 2061, nwm: 2062, bik: 2063, ndb: 2064, ptm: 2065, ptt: 2066, bak: 2067,
  dat: 2068, shd: 2069, xbc: 2070, wbm: 2071, mtr: 2072, ktx: 2073, ttf: 2074, sql: 2075, tml: 2076, sq3: 2077,
  lod: 2078, gif: 2079, png: 2080, jpg: 2081, caf: 2082, jui: 2083, ids: 9996, erf: 9997, bif: 9998, key: 9999,
});

const GFF_EXTENSION = /^(are|bic|dlg|fac|gff|gic|git|gui|ifo|itp|jrl|ptm|ptt|ut[cdegimpstw])$/;

export function isGffName(name: string): boolean {
  return GFF_EXTENSION.test(extensionOf(name));
}

/** nasher converts every GFF but these three, and stops at their JSON. */
export function isKeptAsJson(name: string): boolean {
  return isGffName(name) && !/^(ptm|ptt|utg)$/.test(extensionOf(name));
}

export function isTextName(name: string): boolean {
  return /^(2da|ini|jui|lod|lua|mtr|nss|set|shd|sql|tml|txi|txt)$/.test(extensionOf(name));
}

export function isArchiveName(name: string): boolean {
  return /^(erf|hak|mod|nwm|sav)$/.test(extensionOf(name));
}

export const NAMING: Naming = {
  longestName: 16,
  resourceName(fileName) {
    const name = fileName.toLowerCase();
    const withoutJson = name.replace(/\.json$/, "");
    if (withoutJson !== name)
      return isGffName(withoutJson) || extensionOf(withoutJson) === "tlk" ? withoutJson : undefined;
    return RESOURCE_TYPES.has(extensionOf(name)) ? name : undefined;
  },
};
