// The WeiDU functions that add a record to a list or take one out, written from the file's layout.
import type { Layout, SectionPart } from "../../../core/schema/binary-layout.ts";
import { type Address, hex, indented, offset, read, write } from "./addresses.ts";

export const FIND_ITEM = `// The position of the nth record (from 0) of a list that has this key.
DEFINE_PATCH_FUNCTION modscry_find
  INT_VAR first = 0 count = 0 size = 0 key_at = 0 key_size = 0 number = 0 nth = 0
  STR_VAR text = "" what = ""
  RET index
BEGIN
  SET index = "-1"
  FOR (each = 0; each < count AND index < 0; ++each) BEGIN
    SET at = first + each * size + key_at
    PATCH_IF key_size > 4 BEGIN
      READ_ASCII at key (key_size) NULL
      SET fits = ~%key%~ STRING_EQUAL_CASE ~%text%~
    END ELSE BEGIN
      SET fits = number = (key_size = 4 ? (LONG_AT at) : key_size = 2 ? (SHORT_AT at) : key_size ? (BYTE_AT at) : 0)
    END
    PATCH_IF fits AND nth = 0 BEGIN SET index = each END
    SET nth -= fits
  END
  PATCH_IF index < 0 BEGIN PATCH_FAIL ~%SOURCE_FILE% no longer has %what%.~ END
END`;

/** One list or pool of a file's header. */
export interface Store {
  /** For the names of its functions. */
  readonly name: string;
  readonly header: Layout;
  readonly label: string;
  readonly part: SectionPart;
  readonly unit: number;
}

/** Code for each section of the records of the header's lists, and then for each of the header's own. */
function forEachSection(header: Layout, code: (part: SectionPart, record: Address) => string[]): string[] {
  const nested = header.sections.flatMap(
    ([
      ,
      {
        holds,
        isSlice,
        layouts: [item],
        start,
        count,
      },
    ]) => {
      const lines = holds === "list" && !isSlice ? item?.sections.flatMap(([, part]) => code(part, "record")) : [];
      if (!item || !count || !lines?.length) return [];
      return [
        `FOR (each = 0; each < ${read("", count)}; ++each) BEGIN`,
        ...indented([`SET record = ${read("", start)} + each * ${hex(item.size)}`, ...lines]),
        "END",
      ];
    },
  );
  return [...nested, ...header.sections.flatMap(([, part]) => code(part, ""))];
}

const isSliceOf = ({ part: pool }: Store, part: SectionPart): boolean =>
  pool.holds === "pool" && part.isSlice === true && part.layouts[0] === pool.layouts[0];

/** Finds where a slice that is empty belongs in its pool: after those that come before it in the file. */
export function placeFunction(store: Store): string {
  const lines = forEachSection(store.header, (part, record) => {
    if (!isSliceOf(store, part) || !part.count) return [];
    const [count, end] = [read(record, part.count), `${read(record, part.start)} + ${read(record, part.count)}`];
    return [
      `PATCH_IF ${offset(record, part.start.at)} < owner AND ${count} > 0 AND ${end} > first BEGIN SET first = ${end} END`,
    ];
  });
  const opening = `DEFINE_PATCH_FUNCTION ${store.name}_place INT_VAR owner = 0 RET first BEGIN`;
  return [opening, ...indented(["SET first = 0", ...lines]), "END"].join("\n");
}

/**
 * Adds (`by = 1`) or removes (`by = -1`) the record at `index` of a store, and moves all that lies behind it. `owner` is
 * the field that says where the list starts. An empty list at the very place moves only if that keeps it out of this one.
 */
export function resizeFunction(store: Store): string {
  const { name, header, label, part: own, unit } = store;
  const order = header.sections.map(([, part]) => part);
  const moved = (part: SectionPart, record: Address, place: string, step: string, isLater: string): string[] => {
    const start = read(record, part.start);
    const givesWay = part.count ? `(${read(record, part.count)} > 0 OR within > 0 OR (had = 0 AND ${isLater}))` : "1";
    const test = `${start} > ${place} OR (${start} = ${place} AND by > 0 AND ${givesWay})`;
    return [
      `PATCH_IF ${offset(record, part.start.at)} != owner AND (${test}) BEGIN`,
      `  ${write(record, part.start, `(${start} + ${step})`)}`,
      "END",
    ];
  };
  const slices = forEachSection(header, (part, record) =>
    isSliceOf(store, part) ? moved(part, record, "index", "by", `${offset(record, part.start.at)} > owner`) : [],
  );
  const offsets = forEachSection(header, (part, record) =>
    part.isSlice || part === own
      ? []
      : moved(part, record, "at", `by * ${hex(unit)}`, String(Number(order.indexOf(part) > order.indexOf(own)))),
  );
  const lines = [
    `SET at = ${read("", own.start)} + index * ${hex(unit)}`,
    ...indexLines(header, label),
    ...slices,
    // From here on the question is whether the whole pool is empty, and where in it the record lies.
    ...(own.holds === "pool" ? ["SET within = index", `SET had = ${own.count ? read("", own.count) : "1"}`] : []),
    ...offsets,
    ...(own.count && own.holds === "pool" ? [write("", own.count, `(${read("", own.count)} + by)`)] : []),
    `PATCH_IF by > 0 BEGIN INSERT_BYTES at ${hex(unit)} END ELSE BEGIN DELETE_BYTES at ${hex(unit)} END`,
  ];
  const opening = `DEFINE_PATCH_FUNCTION ${name} INT_VAR index = 0 within = 0 had = 0 owner = 0 by = 1 BEGIN`;
  return [
    `// Adds or removes a record of ${label}, and moves what lies behind it.`,
    opening,
    ...indented(lines),
    "END",
  ].join("\n");
}

/** Keeps a creature's slots on their items. They are words that lie side by side. */
function indexLines(header: Layout, label: string): string[] {
  return header.sections.flatMap(([, { holds, layouts, start }]) => {
    const parts = holds === "struct" ? [...(layouts[0]?.parts.values() ?? [])] : [];
    const places = parts.flatMap((part) =>
      part.kind === "number" && part.meaning?.indexInto === label ? part.at : [],
    );
    if (places.length === 0) return [];
    return [
      `FOR (each = ${Math.min(...places)}; each <= ${Math.max(...places)}; each += 2) BEGIN`,
      `  SET slot = ${read("", start)} + each`,
      "  PATCH_IF (SSHORT_AT slot) >= index BEGIN",
      '    WRITE_SHORT slot (by < 0 AND (SSHORT_AT slot) = index ? "-1" : (SSHORT_AT slot) + by)',
      "  END",
      "END",
    ];
  });
}
