import { extensionOf } from "../../core/paths.ts";
import { binaryRecord, type FieldPlace, placeOf } from "../../core/schema/binary-format.ts";
import type { FileLayouts } from "../../core/schema/binary-layout.ts";
import type { Format } from "../../core/schema/format.ts";
import { recordFormat } from "../../core/schema/record-format.ts";
import { ownEntry } from "../../core/schema/schema.ts";
import type { FieldPath } from "../../core/schema/tree.ts";
import { ARE } from "./are.ts";
import { CRE } from "./cre.ts";
import { DLG } from "./dlg.ts";
import { EFF } from "./eff.ts";
import { ITM } from "./itm.ts";
import { PRO } from "./pro.ts";
import { isNumberedSpell } from "./scripts/arguments.ts";
import { SPL } from "./spl.ts";
import { STO } from "./sto.ts";
import { VVC } from "./vvc.ts";
import { WMP } from "./wmp.ts";

// biome-ignore format: a table
export const RECORD_LAYOUTS: Readonly<Record<string, FileLayouts>> = {
  are: ARE, cre: CRE, dlg: DLG, eff: EFF, itm: ITM, pro: PRO, spl: SPL, sto: STO, vvc: VVC, wmp: WMP,
};

export const RECORD_FORMATS: readonly Format[] = Object.entries(RECORD_LAYOUTS).map(([extension, file]) => ({
  ...recordFormat([extension], binaryRecord(file)),
  // A dialogue's scripts can cast a spell by its number.
  hidesNames: file === DLG && ((_, { scope, key }) => scope !== "itm" && isNumberedSpell(key)),
}));

/** Undefined for a file of any other type. */
export function layoutsOf(name: string): FileLayouts | undefined {
  return ownEntry(RECORD_LAYOUTS, extensionOf(name));
}

/** Where a field of a record is stored, for a patch that writes it by its offset. */
export function offsetOf(name: string, bytes: Uint8Array, path: FieldPath): FieldPlace | undefined {
  const file = layoutsOf(name);
  return file && placeOf(file, bytes, path);
}
