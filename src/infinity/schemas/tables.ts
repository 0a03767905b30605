// The tables that name resources or strings. The columns are those of the stock games' tables.

import { attempt, ModscryError } from "../../core/errors.ts";
import type { Severity } from "../../core/finding.ts";
import type { Link } from "../../core/references/reference.ts";
import type { Format } from "../../core/schema/format.ts";
import { type FieldSchema, type Pointer, resource, strref } from "../../core/schema/schema.ts";
import { ROW_LABEL, type TableSchema, tableFormat } from "../../core/schema/table-format.ts";
import { rewriteText } from "../../core/schema/text-format.ts";
import { sourceText } from "../../core/source-text.ts";
import { decodeFile } from "../../core/text.ts";
import { isEncrypted } from "../formats/table.ts";
import { INFINITY_TABLE } from "../formats/table-form.ts";
import { nameLinks } from "./scripts/arguments.ts";
import { linksInWords } from "./words.ts";

/** A cell without its stars, zeros and other ways of naming nothing. */
const NAME = /^(?!(?:-?\d+|0x[\da-f]+|none)$)([^*]+)$/di;

/** A name in a cell, or in the part of it that `pattern` captures. */
function named(pointer: Pointer, pattern = NAME): FieldSchema {
  return {
    linksIn(cell) {
      const [start, end] = pattern.exec(cell)?.indices?.[1] ?? [0, 0];
      return end > start ? nameLinks(pointer, cell.slice(start, end), { range: { start, end } }) : [];
    },
  };
}

function needed(scope: string, severity: Severity, effect: string, pattern?: RegExp): FieldSchema {
  return named({ kind: "resource", scope, loss: { severity, effect } }, pattern);
}

/** The engine only looks the name up, or the table has checks of its own. */
function optional(scope: string, pattern?: RegExp): FieldSchema {
  return named({ kind: "resource", scope, loss: null }, pattern);
}

const NOTHING: FieldSchema = {};
const ABILITY = /^(?:ap|ga)_(.+)$/di;
const ITEM_AND_COUNT = /^(?!\d+$)([^*,]+)/d;
const kitAbilities = needed("2da", "error", "the kit gets no abilities");
const ability = needed("spl", "error", "this ability is not gained", ABILITY);
const anyName = named({ kind: "name", scope: "", isDoubtful: true }, /^\*?(?!-?\d+$|0x)([^*,%]+)(?:[*,]|$)/d);
/** A kit's table of abilities (`clab*`) can have any name, but its cells show it. Any other word may name a file. */
const anyCell: FieldSchema = {
  linksIn: (cell, context) => (ABILITY.test(cell) ? ability : anyName).linksIn?.(cell, context) ?? [],
};

const SCHEMAS: readonly TableSchema[] = [
  {
    tables: /^kitlist$/,
    columns: {
      // The stock table names tables for the specialist mages that the games do not have.
      ABILITIES: {
        choose: (row) => (/^clabma0\d$/i.test(String(row.value("ABILITIES"))) ? optional("2da") : kitAbilities),
      },
      LOWER: strref,
      MIXED: strref,
      HELP: strref,
      "*": NOTHING,
    },
  },
  { tables: /^kittable$/, columns: { "*": optional("2da") } },
  { tables: /^hpclass$/, columns: { TABLE: needed("2da", "error", "this class has no table of hit points") } },
  {
    tables: /^luabbr$/,
    columns: {
      ABBREV: resource("2da", {
        none: ["*"],
        derive: (abbreviation) => [`lu${abbreviation.replace(/%.*/, "*")}`],
        loss: { severity: "warning", effect: "this class is offered no high-level abilities" },
      }),
    },
  },
  {
    tables: /^lu(?!abbr$|numab$)/,
    columns: {
      ABILITY: needed("spl", "error", "this ability cannot be gained", ABILITY),
      PREREQUISITE: optional("spl", ABILITY),
      EXCLUDED_BY: optional("spl", ABILITY),
    },
  },
  {
    tables: /^(pdialog|25dialog|bddialog)$/,
    columns: {
      // Stock tables and mods alike fill these in whether or not there is such a file.
      "25*DIALOG_FILE": needed("dlg", "note", "this party member has nothing to say in Throne of Bhaal"),
      "*SCRIPT_FILE": needed("bcs", "note", "this party member has no such script"),
      "*DIALOG_FILE": needed("dlg", "warning", "this party member has nothing to say"),
    },
  },
  { tables: /^(interdia|25banter|bdbanter)$/, columns: { "*FILE": optional("dlg") } },
  { tables: /^npcl(evel|vl25)$/, columns: { "*": optional("cre") } },
  { tables: /^familiar$/, columns: { FAMILIAR: needed("cre", "error", "no familiar comes") } },
  { tables: /^smtables$/, columns: { TABLE: optional("2da") } },
  { tables: /^spirsumm$/, columns: { RESREF: optional("cre") } },
  {
    tables: /^(anisum|monsum|msummo|asummo)/,
    columns: {
      RESREF: needed("cre", "error", "nothing is summoned"),
      HitAnimation: optional("vef/vvc/bam"),
      AreaHitAnimation: optional("vef/vvc/bam"),
    },
  },
  { tables: /^spawngrp$/, columns: { "*": optional("cre") } },
  { tables: /^rnd(tres|equip|treas|magic|wep|scrol)$/, columns: { "*": optional("itm", ITEM_AND_COUNT) } },
  { tables: /^(25|bd)stweap$/, columns: { ID: NOTHING, NAME_REF: strref, DESC_REF: strref } },
  { tables: /^25stweap$/, columns: { "*": optional("itm", ITEM_AND_COUNT) } },
  {
    tables: /^(bdstweap|stweapon)$/,
    columns: { ID: NOTHING, "*": needed("itm", "warning", "a new character starts without it", ITEM_AND_COUNT) },
  },
  {
    tables: /^itemdial$/,
    columns: { [ROW_LABEL]: optional("itm"), LABEL: strref, FILE: needed("dlg", "warning", "the item says nothing") },
  },
  { tables: /^(item_use|itemanim|itemexcl|itemspec)$/, columns: { [ROW_LABEL]: optional("itm"), "*": NOTHING } },
  { tables: /^tooltip$/, columns: { [ROW_LABEL]: optional("itm"), "*": strref } },
  { tables: /^(hidespl|speldesc)$/, columns: { [ROW_LABEL]: optional("spl"), "*": NOTHING } },
  { tables: /^splauto[ps]$/, columns: { "*": needed("spl", "note", "it is not picked") } },
  { tables: /^wildmag$/, columns: { SPELL: needed("spl", "warning", "this surge does nothing"), STRREF: strref } },
  { tables: /^(mastarea|entries|sndresrf|tracking)$/, columns: { [ROW_LABEL]: optional("are"), "*": NOTHING } },
  { tables: /^(pplane|xnewarea|xl\d+)$/, columns: { AREA: optional("are") } },
  {
    tables: /^startare$/,
    columns: {
      VALUE: {
        choose: (row) =>
          /^start_area$/i.test(String(row.value(ROW_LABEL)))
            ? needed("are", "error", "a new game cannot start")
            : undefined,
      },
    },
  },
  { tables: /./, columns: { [ROW_LABEL]: anyName, "*": anyCell } },
];

const WHOLE_TABLES = tableFormat(INFINITY_TABLE, SCHEMAS);

/** A mod's lists, and the rows that it appends to tables, have this ending but no header. */
function headlessText(bytes: Uint8Array, encoding: string): string | undefined {
  const hasHeader = isEncrypted(bytes) || /^[^a-z\d]*2DA/i.test(decodeFile(bytes.subarray(0, 64), "utf-8"));
  return hasHeader || bytes.length === 0 ? undefined : sourceText(bytes, encoding).units;
}

export const TABLES: Format = {
  ...WHOLE_TABLES,
  hidesNames: (_, { key }, holds) => key.startsWith("lu") || holds("%"),
  links(context) {
    const text = context.own(headlessText);
    if (text === undefined) return WHOLE_TABLES.links(context);
    // The game reads a table whatever its first line says.
    const asTable = attempt(() => WHOLE_TABLES.links(context));
    const cells = asTable instanceof ModscryError ? [] : asTable;
    const placeOf = ({ line, to }: Link): string => `${line} ${to.key.toLowerCase()}`;
    const known = new Set(cells.map(placeOf));
    return [...cells, ...linksInWords(text, { line: 1, start: 0 }).filter((link) => !known.has(placeOf(link)))];
  },
  rewrite(bytes, edits, encoding) {
    const [cells, words] = [edits.filter(({ link }) => link.path), edits.filter(({ link }) => !link.path)];
    const text = words.length > 0 ? rewriteText(bytes, words, encoding) : bytes;
    return cells.length > 0 ? WHOLE_TABLES.rewrite(text, cells, encoding) : text;
  },
};
