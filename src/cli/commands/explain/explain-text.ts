// Every table is drawn from the same few parts.

import Fraction from "fraction.js";
import { exact, type Roll, sum } from "../../../core/distribution.ts";
import type { Grid, TableMeaning } from "../../../core/known-table.ts";
import { approximate, percent } from "../../../core/numbers.ts";
import { counted } from "../../../core/words.ts";
import type { Explanation, KnownTables } from "../../../operations/explain.ts";
import { hanging, moreLine, provenance } from "../../answer-text.ts";
import { bar, bold, columns, dim, type Lines, wrapped, yellow } from "../../text.ts";

const ROWS_SHOWN = 25;
const WIDTH = 100;
/** A last column is wrapped only where it has this much room. */
const NARROWEST_WRAP = 30;

export function knownTablesText({ title, tables }: KnownTables): Lines {
  return [
    `There are notes on ${counted(tables.length, "table")} for ${title}.`,
    "",
    columns(
      tables.map(({ table, summary, remark }) => [
        bold(table),
        [summary, remark && yellow(`(${remark})`)].filter(Boolean).join(" "),
      ]),
    ),
    "",
    dim("Name one to see what it means and what your copy comes to: modscry explain TABLE [KEY]."),
  ];
}

export function explanationText(answer: Explanation, all = false): Lines {
  const {
    table,
    summary,
    remark,
    sentences,
    distribution,
    unit = "value",
    grids = [],
    swatches,
    groups,
    claims,
    source,
    key,
    keyHint,
  } = answer;
  const sections: Lines[] = [
    wrapped(sentences.join(" ")),
    distribution && histogram(distribution, unit, all),
    ...grids.map(
      (grid) =>
        grid.rows.length > 0 && [
          (grids.length > 1 || distribution !== undefined) && bold(grid.title),
          gridText(grid, all),
        ],
    ),
    swatches && swatchText(swatches),
    groups?.[0] &&
      gridText({ title: "", columns: [], rows: groups.map(({ label, members }) => [label, members.join(", ")]) }, all),
    summary !== null && [
      `${bold(table)}: ${summary}${remark ? yellow(` (${remark})`) : ""}`,
      claims.map(({ text, source }) => hanging(`${text} [${source}]`, "- ")),
    ],
  ];
  const hint = source !== null && key === null && keyHint ? [`For more, add ${keyHint}.`] : [];
  return [sections.filter(Boolean).map((section, at) => [at > 0 && "", section]), provenance([source], hint)];
}

function histogram(values: Roll["distribution"], unit: string, all: boolean): Lines {
  const size = all ? 1 : Math.ceil(values.length / ROWS_SHOWN);
  const bins = Array.from({ length: Math.ceil(values.length / size) }, (_, at) => {
    const held = values.slice(at * size, (at + 1) * size);
    const label = [...new Set([held[0]?.value, held.at(-1)?.value])].join(" to ");
    return { label, chance: sum(held.map(({ chance }) => new Fraction(chance))) };
  });
  const full = Math.max(...bins.map(({ chance }) => approximate(exact(chance))));
  let remaining = sum(bins.map(({ chance }) => chance));
  const rows = bins.map(({ label, chance }) => {
    const row = [
      label,
      percent(exact(chance)),
      dim(percent(exact(remaining))),
      bar(exact(chance), { width: 30, full }),
    ];
    remaining = remaining.sub(chance);
    return row;
  });
  const heading = [unit.charAt(0).toUpperCase() + unit.slice(1), "Chance", "At least"].map(dim);
  return [columns([heading, ...rows], { right: [0, 1, 2] }), size > 1 && dim("  Add --all for each value.")];
}

/** Columns of numbers go to the right, and a long last column wraps under itself. */
function gridText({ columns: names, rows }: Grid, all: boolean): Lines {
  const shown = all ? rows : rows.slice(0, ROWS_SHOWN);
  const cellsOf = (at: number): string[] => shown.map((row) => row[at] ?? "");
  const positions = (shown[0] ?? []).map((_, at) => at);
  const heading = names.map((name, at) => (cellsOf(at).some(Boolean) ? name : ""));
  const widthOf = (at: number): number =>
    cellsOf(at).reduce((most, cell) => Math.max(most, cell.length), heading[at]?.length ?? 0);
  const room = positions.slice(0, -1).reduce((left, at) => left - widthOf(at) - 2, WIDTH - 2);
  const lines = shown.flatMap((row) => {
    const pieces = wrapped(row.at(-1) ?? "", { width: room < NARROWEST_WRAP ? Infinity : room });
    return pieces.map((piece, at) => [...row.slice(0, -1).map((cell) => (at === 0 ? cell : "")), piece]);
  });
  const right = positions.filter((at) => cellsOf(at).every((cell) => /^([<>+-]?[\d.,]+%?)?$/.test(cell)));
  return [
    columns(heading.some(Boolean) ? [heading.map(dim), ...lines] : lines, { right }),
    moreLine(rows.length - shown.length),
  ];
}

function swatchText(swatches: NonNullable<TableMeaning["swatches"]>): Lines {
  // styleText has no 24-bit colours, but it knows whether colour is wanted.
  const hasColour = bold(" ") !== " ";
  const block = (colour: string | null): string => {
    const parts = colour?.match(/[\da-f]{2}/gi)?.map((part) => Number.parseInt(part, 16));
    return parts ? `\x1b[48;2;${parts.join(";")}m   \x1b[49m` : " ? ";
  };
  return columns(
    swatches.map(({ label, colours }) => [
      label,
      hasColour ? colours.map(block).join("") : "",
      colours.map((colour) => colour ?? "(none) ").join(" "),
    ]),
  );
}
