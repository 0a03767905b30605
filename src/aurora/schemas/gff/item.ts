import { type FieldSchema, list, resource, row, type Schema } from "../../../core/schema/schema.ts";
import { SCRIPT } from "../tables/kinds.ts";
import { definesTag, error, objectFields, warning } from "./common.ts";

const loss = warning("the item's property is broken");

/** A row of the table that another table names, in the row that a sibling field holds. */
function rowOfNamedTable(sibling: string, table: string, column: string, none: readonly number[]): FieldSchema {
  const known = new Map<string, FieldSchema>();
  return {
    choose(fields, context) {
      const position = fields.value(sibling);
      const name = typeof position === "number" && context.table(table)?.cell(position, column)?.toLowerCase();
      // Cost table 0 stands for none, and the toolset leaves any number beside it.
      if (!name || name === "iprp_base1") return undefined;
      if (!known.has(name)) known.set(name, row(name, { none, loss }));
      return known.get(name);
    },
  };
}

const property: Schema = {
  PropertyName: row("itempropdef", { loss }),
  Subtype: rowOfNamedTable("PropertyName", "itempropdef", "SubTypeResRef", [0xffff]),
  CostTable: row("iprp_costtable", { none: [0, 0xff], loss }),
  CostValue: rowOfNamedTable("CostTable", "iprp_costtable", "Name", [0xffff]),
  Param1: row("iprp_paramtable", { none: [0xff], loss }),
  Param1Value: rowOfNamedTable("Param1", "iprp_paramtable", "TableResRef", [0xff]),
};

export const item: Schema = {
  ...objectFields("item", "uti"),
  Tag: {
    ...definesTag("item"),
    // The stock module events run the script that is named as the item's tag.
    linksIn(tag) {
      const to = { kind: "resource", scope: SCRIPT, key: tag.toLowerCase().slice(0, 16) } as const;
      return tag === "" || tag.includes("*") ? [] : [{ to, certain: false, isDerived: true }];
    },
  },
  BaseItem: row("baseitems", { loss: error("the item cannot be loaded") }),
  PropertiesList: list(property, { identity: ["PropertyName", "Subtype"] }),
};

const blueprint = resource("uti", { loss: warning("that item is left out") });

/** A blueprint names the items that it holds, and a placed object holds them whole. */
const carried: Schema = {
  ...item,
  InventoryRes: blueprint,
  EquippedRes: blueprint,
  Dropable: { absentAs: "byte" },
  Pickpocketable: { absentAs: "byte" },
  Infinite: { absentAs: "byte" },
  ItemList: { choose: () => inventory },
};

export const inventory: FieldSchema = list(carried, {
  identity: ["InventoryRes", "EquippedRes", "TemplateResRef"],
  isUnordered: true,
});

/** An item that stands alone may be a bag. */
export const looseItem: Schema = { ...item, ItemList: inventory };
