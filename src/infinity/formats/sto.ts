// A store, tavern, inn, temple or bag. V1.1 is Planescape's and V9.0 Icewind Dale II's (IESDP).
import { openVersioned, resref, strref } from "./fields.ts";
import { type ItemRecord, itemRecord } from "./item-record.ts";

/** Each section's count follows its offset. */
// biome-ignore format: a table
const STO_HEADER = {
  size: 0x9c, type: 0x08, name: 0x0c, flags: 0x10, sellsAt: 0x14, buysAt: 0x18, stock: 0x34, tavernRumours: 0x44,
  drinks: 0x4c, templeRumours: 0x54, cures: 0x70,
} as const;
const STO_STOCK = { size: 0x1c, amount: 0x14, endless: 0x18 } as const;
const STO_DRINK = { size: 0x14, name: 0x08, price: 0x0c, rumourPercent: 0x10 } as const;
const STO_CURE = { size: 0x0c, spell: 0x00, price: 0x08 } as const;

/** As the player sees it: with `buy`, the party can buy here. */
export const STO_FLAG = { buy: 1, sell: 2, identify: 4, steal: 8, donate: 0x10, cures: 0x20, drinks: 0x40 } as const;

const VERSIONS = {
  "STORV1.0": { size: STO_HEADER.size, stockSize: STO_STOCK.size },
  "STORV1.1": { size: STO_HEADER.size, stockSize: 0x58 },
  "STORV9.0": { size: 0xf0, stockSize: STO_STOCK.size },
};

/** Icewind Dale numbers its bags 4. */
const TYPES = ["store", "tavern", "inn", "temple", "bag", "bag"];

export interface Store {
  readonly version: string;
  /** `store`, `tavern`, `inn`, `temple` or `bag`. */
  readonly type: string;
  readonly name: number | null;
  readonly flags: number;
  /** Percent of an item's price. */
  readonly sellsAt: number;
  readonly buysAt: number;
  /** Dialogues. */
  readonly tavernRumours: string;
  readonly templeRumours: string;
  readonly stock: readonly (ItemRecord & { readonly amount: number; readonly endless: boolean })[];
  readonly drinks: readonly { readonly name: number | null; readonly price: number; readonly rumourPercent: number }[];
  readonly cures: readonly { readonly spell: string; readonly price: number }[];
}

export function parseStore(data: Uint8Array): Store {
  const { bytes, version, layout } = openVersioned(data, "a store (STO)", VERSIONS);
  const section = (at: number, size: number) => ({ offset: bytes.u32(at), count: bytes.u32(at + 4), size });
  const type = bytes.u32(STO_HEADER.type);
  return {
    version,
    type: TYPES[type] ?? `type ${type}`,
    name: strref(bytes, STO_HEADER.name),
    flags: bytes.u32(STO_HEADER.flags),
    sellsAt: bytes.u32(STO_HEADER.sellsAt),
    buysAt: bytes.u32(STO_HEADER.buysAt),
    tavernRumours: resref(bytes, STO_HEADER.tavernRumours),
    templeRumours: resref(bytes, STO_HEADER.templeRumours),
    stock: bytes.records("its stock", section(STO_HEADER.stock, layout.stockSize), (at) => ({
      ...itemRecord(bytes, at),
      amount: bytes.u32(at + STO_STOCK.amount),
      endless: bytes.u32(at + STO_STOCK.endless) !== 0,
    })),
    drinks: bytes.records("its drinks", section(STO_HEADER.drinks, STO_DRINK.size), (at) => ({
      name: strref(bytes, at + STO_DRINK.name),
      price: bytes.u32(at + STO_DRINK.price),
      rumourPercent: bytes.u32(at + STO_DRINK.rumourPercent),
    })),
    cures: bytes.records("its cures", section(STO_HEADER.cures, STO_CURE.size), (at) => ({
      spell: resref(bytes, at + STO_CURE.spell),
      price: bytes.u32(at + STO_CURE.price),
    })),
  };
}
