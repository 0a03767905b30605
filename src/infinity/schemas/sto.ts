// A store, tavern, inn, temple or bag. V1.1 is Planescape's and V9.0 Icewind Dale's (IESDP).
import { type FileLayouts, type Layout, layout, type ViewOf } from "../../core/schema/binary-layout.ts";
import { run, section, u16, u32 } from "../../core/schema/binary-parts.ts";
import { viewOf } from "../../core/schema/binary-view.ts";
import { LOSSES } from "../losses.ts";
import { ITEM_TYPES } from "./itm.ts";
import { bits, HELD_ITEM_FIELDS, names, namesOrLoses, oneOf, resref, strref, word, yesOrNo } from "./parts.ts";

/** As the player sees it: with `buy`, the party can buy here. */
export const STO_FLAG = { buy: 1, sell: 2, identify: 4, steal: 8, donate: 0x10, cures: 0x20, drinks: 0x40 } as const;

const OFFER = {
  ...HELD_ITEM_FIELDS,
  item: resref(0x00, namesOrLoses("itm", LOSSES.stock)),
  amount: { ...u32(0x14), initial: 1 },
  endless: yesOrNo(u32(0x18)),
};
const DRINK = layout(0x14, { name: strref(0x08), price: u32(0x0c), rumourPercent: u32(0x10) });
const CURE = layout(0x0c, { spell: resref(0x00, namesOrLoses("spl", LOSSES.cure)), price: u32(0x08) });
const BOUGHT = layout(0x04, { type: u32(0x00, oneOf(ITEM_TYPES)) });

/** Each section's count follows its offset. */
function listOf<View>(records: Layout<View>, at: number, identity: string) {
  return section(records, { offset: u32(at), count: u32(at + 4), meaning: { identity: [identity] } });
}

const HEADER = {
  /** Icewind Dale numbers its bags 4. */
  type: word(u32(0x08), ["store", "tavern", "inn", "temple", "bag", "bag"]),
  name: strref(0x0c),
  flags: u32(0x10, bits(STO_FLAG)),
  /** Percent of an item's price. */
  sellsAt: u32(0x14),
  buysAt: u32(0x18),
  depreciation: u32(0x1c),
  stealFailurePercent: u16(0x20),
  capacity: u16(0x22),
  lore: u32(0x3c),
  identifyPrice: u32(0x40),
  /** The rumour checks say whether these are missing. */
  tavernRumours: resref(0x44, names("dlg")),
  templeRumours: resref(0x54, names("dlg")),
  rooms: u32(0x5c, bits("peasant merchant noble royal")),
  ...run(u32(0x60), "peasantRoomPrice merchantRoomPrice nobleRoomPrice royalRoomPrice"),
  stock: listOf(layout(0x1c, OFFER), 0x34, "item"),
  drinks: listOf(DRINK, 0x4c, "name"),
  cures: listOf(CURE, 0x70, "spell"),
  buys: listOf(BOUGHT, 0x2c, "type"),
};

export type Store = ViewOf<typeof HEADER>;

export const STO: FileLayouts<Store> = {
  kind: "a store (STO)",
  versions: {
    "STORV1.0": layout(0x9c, HEADER),
    "STORV1.1": layout(0x9c, {
      ...HEADER,
      stock: listOf(layout(0x58, { ...OFFER, trigger: strref(0x1c) }), 0x34, "item"),
    }),
    "STORV9.0": layout(0xf0, { ...HEADER, capacity: u16(0x9c) }),
  },
};

export const parseStore = (bytes: Uint8Array): Store => viewOf(STO, bytes);
