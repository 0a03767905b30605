import { inFile, ModscryError } from "../../../core/errors.ts";
import { extensionOf } from "../../../core/paths.ts";
import { latin1, WESTERN } from "../../../core/text.ts";
import { parseInfinityTable } from "../../formats/table.ts";
import { layoutsOf } from "../../schemas/records.ts";
import { notPatchable, type Patch } from "./patch.ts";
import { recordPatch } from "./record-patch.ts";
import { tablePatch } from "./table-patch.ts";

export interface PatchOptions {
  /** Find a table's rows by position even where each has a label of its own. */
  readonly byPosition?: boolean | undefined;
  readonly encoding?: string | undefined;
}

/**
 * The WeiDU patch that turns one copy of a table or a record into another.
 *
 * @example
 * patchText([filePatch("sw1h01.itm", before, after)]) // "COPY_EXISTING ~sw1h01.itm~ ~override~\n  WRITE_LONG 0x34 900 …"
 */
export function filePatch(resource: string, before: Uint8Array, after: Uint8Array, options: PatchOptions = {}): Patch {
  return inFile(resource, () => {
    const layouts = layoutsOf(resource);
    if (layouts) return recordPatch(resource, layouts, before, after);
    if (extensionOf(resource) !== "2da") throw notPatchable(resource, "it is neither a table nor a record");
    if (/^\W*2DA\s+V2/i.test(latin1(before.subarray(0, 40))))
      throw new ModscryError(
        "usage",
        "WeiDU belongs to the Infinity Engine games, but this table is from Neverwinter Nights.",
      );
    const parse = (bytes: Uint8Array) => parseInfinityTable(bytes, options.encoding ?? WESTERN);
    return tablePatch(resource, parse(before), parse(after), { byPosition: options.byPosition ?? false });
  });
}
