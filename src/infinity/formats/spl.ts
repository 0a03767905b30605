// A spell. V2.0 is Icewind Dale II's, and begins alike (IESDP).
import { openVersioned, strref } from "./fields.ts";

const SPL_HEADER = { size: 0x72, name: 0x08, type: 0x1c, level: 0x34 } as const;

const VERSIONS = { "SPL V1  ": SPL_HEADER, "SPL V2.0": SPL_HEADER };
const TYPES = ["special", "wizard", "priest", "psionic", "innate", "song"];

export interface Spell {
  readonly version: string;
  readonly name: number | null;
  readonly type: string;
  readonly level: number;
}

export function parseSpell(data: Uint8Array): Spell {
  const { bytes, version } = openVersioned(data, "a spell (SPL)", VERSIONS);
  const type = bytes.u16(SPL_HEADER.type);
  return {
    version,
    name: strref(bytes, SPL_HEADER.name),
    type: TYPES[type] ?? `type ${type}`,
    level: bytes.u32(SPL_HEADER.level),
  };
}
