// Random tables with edits, whose results are worked out here on plain arrays.
import fc from "fast-check";
import { parseInfinityTable } from "../../../src/infinity/formats/table.ts";
import { patchText } from "../../../src/infinity/weidu/write/patch.ts";
import { tablePatch } from "../../../src/infinity/weidu/write/table-patch.ts";

const AWKWARD = [
  "009",
  "0x10",
  "-1",
  "NAME1",
  "%TAB%",
  "50%",
  "a~b",
  'a"b',
  '~"',
  "\\1",
  "$",
  "*",
  "a.b",
  "[x]",
  "RING06*2",
  "//",
  "é",
];
const cell = fc.oneof(fc.constantFrom(...AWKWARD), fc.stringMatching(/^[A-Z0-9]{1,8}$/));
const layout = fc.record({
  gap: fc.constantFrom(" ", "   ", "\t"),
  indent: fc.constantFrom("", "", " "),
  ending: fc.constantFrom("\n", "\r\n", " \r\n"),
  isEnded: fc.boolean(),
});

function textOf({ columns, rows }, { gap, indent, ending, isEnded }) {
  const lines = ["2DA V1.0", "0", gap + columns.join(gap), ...rows.map((row) => indent + row.join(gap))];
  return lines.join(ending) + (isEnded ? ending : "");
}

const edit = fc.record({
  kind: fc.constantFrom("cell", "cell", "cell", "add", "remove", "column"),
  row: fc.nat(),
  column: fc.nat(),
  value: cell,
});

function edited(table, edits, own) {
  let { columns, rows } = structuredClone(table);
  const filled = (row, width) => [...row, ...Array(Math.max(0, width + 1 - row.length)).fill("0")];
  for (const [step, { kind, row, column, value }] of edits.entries()) {
    const label = own.rows[row % own.rows.length][0];
    const at = rows.findIndex(([each]) => each === label);
    if (kind === "add") rows.push([`NEW${step}`, value]);
    else if (kind === "remove") rows = rows.filter((_, each) => each !== at);
    else if (at >= 0) {
      const name = kind === "column" ? `ADDED${step}` : own.columns[column % own.columns.length];
      if (kind === "column") columns.push(name);
      rows[at] = filled(rows[at], columns.length).with(columns.indexOf(name) + 1, value);
    }
  }
  return { columns, rows };
}

/** Each row as the engine reads it, whatever the order of the columns. */
export function cellsOf(text) {
  const [, [fallback], columns, ...rows] = text
    .split("\n")
    .flatMap((line) => (line.trim() ? [line.trim().split(/[ \t]+/)] : []));
  return rows.map(([label, ...cells]) => [
    label,
    Object.fromEntries(columns.map((name, at) => [name, cells[at] ?? fallback])),
  ]);
}

const latin1 = (text) => new Uint8Array(Buffer.from(text, "latin1"));

/** A patch made from one table, another mod's version of that table to install it on, and the cells to expect. */
export const tableCase = fc
  .record({
    name: fc.constantFrom("rates.2da", "rndtreas.2da"),
    cells: fc.array(fc.array(cell, { minLength: 1, maxLength: 4 }), { minLength: 1, maxLength: 5 }),
    edits: fc.array(edit, { minLength: 1, maxLength: 4 }),
    others: fc.record({ rows: fc.nat(3), columns: fc.nat(2) }),
    layouts: fc.tuple(layout, layout),
  })
  .map(({ name, cells, edits, others, layouts }) => {
    const own = { columns: ["2", "3", "C.", "D"], rows: cells.map((row, at) => [`R${at}.`, ...row]) };
    // To take a row out of a table that is read by position is to rewrite those below it.
    const steps = edits.filter(({ kind }) => name === "rates.2da" || kind !== "remove");
    const columns = [...own.columns, ...Array.from({ length: others.columns }, (_, at) => `THEIRS${at}`)];
    const theirs = {
      columns,
      rows: [...own.rows, ...Array.from({ length: others.rows }, (_, at) => [`R${at}x`, ...columns])],
    };
    const [before, after] = [own, edited(own, steps, own)].map((table) =>
      parseInfinityTable(latin1(textOf(table, layouts[0]))),
    );
    return {
      name,
      patch: patchText([tablePatch(name, before, after)]),
      table: latin1(textOf(theirs, layouts[1])),
      expected: cellsOf(textOf(edited(theirs, steps, own), layouts[0])),
    };
  });

const word = fc.constantFrom(
  "~009~",
  "0x10",
  "~GEM~",
  "NAME1",
  "~%TAB%x~",
  '"-3"',
  "(2 + 3)",
  "~a b~",
  "~1_0~",
  "~4294967296~",
);
const small = fc.nat(5);
const literalAction = fc.oneof(
  {
    weight: 3,
    arbitrary: fc
      .tuple(small, fc.nat(3), small, word)
      .map((all) => `SET_2DA_ENTRY ${all.join(" ")}`)
      .map(onTable),
  },
  fc.tuple(small, small).map((all) => onTable(`INSERT_2DA_ROW ${all.join(" ")} ~N 1 2 3~`)),
  fc.tuple(small, small).map((all) => onTable(`REMOVE_2DA_ROW ${all.join(" ")}`)),
  fc
    .constantFrom(
      "PRETTY_PRINT_2DA",
      "REPLACE_TEXTUALLY ~^\\(R[01]\\)[ %TAB%]+[^ %TAB%%WNL%]+~ ~\\1 X~",
      "COUNT_2DA_COLS n COUNT_2DA_ROWS n m SET_2DA_ENTRY (m - 1) (n - 1) n m",
    )
    .map(onTable),
  fc.constantFrom("", " UNLESS ~r1~", " IF ~^R2~", " KEEP_CRLF").map((clause) => `APPEND ~rates.2da~ ~Z 7 8~${clause}`),
  fc
    .integer({ min: 2, max: 4 })
    .chain((rows) =>
      fc.constantFrom(
        `APPEND_COL ~rates.2da~ ~$ $ E${" 5".repeat(rows)}~`,
        `APPEND_COL ~rates.2da~ ~E${" 5".repeat(rows)}~ 2`,
      ),
    ),
);

function onTable(patch) {
  return `COPY_EXISTING ~rates.2da~ ~override~ ${patch} BUT_ONLY`;
}

/** WeiDU's own patches with literal arguments, which may well fail. */
export const literalCase = fc
  .record({
    widths: fc.array(fc.constantFrom(1, 3, 3, 3), { minLength: 2, maxLength: 4 }),
    actions: fc.array(literalAction, { minLength: 1, maxLength: 3 }),
    layout,
  })
  .map(({ widths, actions, layout }) => {
    const rows = widths.map((width, row) => [`R${row}`, ...Array.from({ length: width }, (_, at) => `c${row}${at}`)]);
    return { table: textOf({ columns: ["A", "B", "C"], rows }, layout), actions: actions.join("\n") };
  });
