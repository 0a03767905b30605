// One stack of an item, as creatures, containers and stores hold it.
import type { Bytes } from "../../core/bytes.ts";
import { resref } from "./fields.ts";

export const ITEM_RECORD = { size: 0x14, item: 0x00, quantity: 0x0a, flags: 0x10 } as const;

/** In classic Icewind Dale and its sequel, `undroppable` means "magical" instead (GemRB). */
export const ITEM_RECORD_FLAG = { identified: 1, unstealable: 2, stolen: 4, undroppable: 8 } as const;

export interface ItemRecord {
  /** An item or a treasure placeholder. Empty in a blank record. */
  readonly item: string;
  /** The size of the stack, or the first ability's charges. */
  readonly quantity: number;
  readonly flags: number;
}

export function itemRecord(bytes: Bytes, at: number): ItemRecord {
  return {
    item: resref(bytes, at + ITEM_RECORD.item),
    quantity: bytes.u16(at + ITEM_RECORD.quantity),
    flags: bytes.u32(at + ITEM_RECORD.flags),
  };
}

export function itemRecords(bytes: Bytes, offset: number, count: number): ItemRecord[] {
  return bytes.records("its items", { offset, count, size: ITEM_RECORD.size }, (at) => itemRecord(bytes, at));
}
