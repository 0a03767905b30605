import type { ConversationLine } from "../../../aurora/merging/conversation.ts";
import type { FieldChange } from "../../../core/schema/diff.ts";
import type { DiffRow, Shift, TableDiff } from "../../../core/tables/diff.ts";
import type { Cell } from "../../../core/tables/form.ts";
import type { TalkEntry } from "../../../core/talk-file.ts";
import { counted, grouped, listed } from "../../../core/words.ts";
import type { Difference, GffDiff } from "../../../operations/files/diff.ts";
import { folded } from "../../answer-text.ts";
import { columns, dim, green, type Lines, red, wrapped, yellow } from "../../text.ts";

export const SHOWN = 20;
const CONTENTS_SHOWN = 10;
/** Deeper lines of a conversation are set in no further. */
const DEEPEST = 16;
const TEXT_WIDTH = 40;

/** `2 cells changed and 1 row added`. */
export function summaryOf(difference: Difference): string {
  const amounts = (...parts: readonly (readonly [count: number, noun: string, verb: string])[]): string[] =>
    parts.flatMap(([count, noun, verb]) => (count > 0 ? `${counted(count, noun)} ${verb}` : []));
  switch (difference.kind) {
    case "table":
      return listed([
        ...amounts(
          [difference.cells.length, "cell", "changed"],
          [difference.addedRows.length, "row", "added"],
          [difference.removedRows.length, "row", "dropped"],
          [difference.shifts.reduce((sum, { count }) => sum + count, 0), "row", "shifted"],
          [difference.addedColumns.length, "column", "added"],
          [difference.removedColumns.length, "column", "dropped"],
          [difference.renamedColumns.length, "column", "renamed"],
        ),
        ...(difference.columnsReordered ? ["the columns reordered"] : []),
        ...(difference.default ? ["the default changed"] : []),
      ]);
    case "gff":
    case "record": {
      const count = (change: string): number =>
        difference.conversation?.filter((line) => line.change === change).length ?? 0;
      const lines = amounts(
        ...(["added", "removed", "changed"] as const).map((verb) => [count(verb), "line", verb] as const),
      );
      return listed(lines) || `${counted(difference.fields.length, "field")} changed`;
    }
    case "factions": {
      const factions = new Set(difference.factions.map(({ faction }) => faction)).size;
      return listed(amounts([factions, "faction", "changed"], [difference.feelings.length, "feeling", "changed"]));
    }
    case "talk":
      return listed([
        ...amounts([difference.entries.length, "string", "changed"]),
        ...(difference.language ? ["the language changed"] : []),
      ]);
    case "bytes":
      return `the bytes differ (${grouped(difference.before)} → ${grouped(difference.after)})`;
  }
}

export function differenceText(difference: Difference, all: boolean): Lines {
  const sentences = (changes: readonly { readonly message: string }[]): Lines =>
    changes.map(({ message }) => `  ${message}`);
  switch (difference.kind) {
    case "table":
      return tableText(difference, all);
    case "gff":
    case "record":
      return gffText(difference, all);
    case "factions":
      return [folded(difference.factions, SHOWN, all, sentences), folded(difference.feelings, SHOWN, all, sentences)];
    case "talk":
      return [
        difference.language !== null &&
          `  language  ${change(String(difference.language.before), String(difference.language.after))}`,
        folded(difference.entries, SHOWN, all, (entries) =>
          columns(
            entries.map(({ id, before, after }) => [String(id), textChange(entryText(before), entryText(after), all)]),
            { right: [0] },
          ),
        ),
      ];
    case "bytes":
      return (
        difference.problem !== undefined &&
        wrapped(`Not compared by meaning: ${difference.problem}`, { indent: 2 }).map(yellow)
      );
  }
}

function change(before: string | null, after: string | null): string {
  if (before === null) return green(`+ ${after}`);
  return after === null ? red(`- ${before}`) : `${red(before)} → ${green(after)}`;
}

/** Long texts are cut down to where they begin to differ. */
export function textChange(before: string | null, after: string | null, all: boolean): string {
  if (all) return change(before, after);
  let alike = 0;
  while (before?.[alike] !== undefined && before[alike] === after?.[alike]) alike++;
  const width = before === null || after === null ? TEXT_WIDTH * 2 : TEXT_WIDTH;
  const start = alike > width / 2 ? alike - width / 4 : 0;
  const excerpt = (text: string | null): string | null =>
    text && `${start > 0 ? "…" : ""}${text.slice(start, start + width)}${text.length > start + width ? "…" : ""}`;
  return change(excerpt(before), excerpt(after));
}

function entryText(entry: TalkEntry | null): string | null {
  return (
    entry &&
    [`"${entry.text}"`, entry.sound, entry.soundLen && `${entry.soundLen.toFixed(2)} s`].filter(Boolean).join(" ")
  );
}

function fieldsText(fields: readonly FieldChange[], all: boolean): Lines {
  const lines = columns(
    fields.map(({ path, owner, before, after }) => [path, dim(owner ?? ""), change(before, after)]),
  );
  return fields.map(({ contents = [], before, after }, at) => [
    lines[at] ?? "",
    /^[[{]\d+ \w+.$/.test(before ?? after ?? "") &&
      folded(contents, CONTENTS_SHOWN, all, (shown) =>
        columns(
          shown.map(({ path, value }) => [path, (after === null ? red : green)(value)]),
          { indent: 6 },
        ),
      ),
  ]);
}

function conversationText(lines: readonly ConversationLine[]): Lines {
  const looks = { added: ["+", green], removed: ["-", red], changed: ["~", yellow], none: [" ", dim] } as const;
  return lines.map(({ depth, change: kind, speaker, text, isLink, details }) => {
    const [sign, colour] = looks[kind ?? "none"];
    const indent = "  ".repeat(Math.min(depth, DEEPEST));
    return [
      colour(`  ${sign} ${indent}${isLink ? "(link) " : ""}${speaker}: ${text}`),
      details.map(
        ({ path, before, after }) =>
          `    ${indent}    ${path}  ${kind === "changed" ? change(before, after) : colour(before ?? after ?? "")}`,
      ),
    ];
  });
}

function gffText({ fields, noise, conversation }: GffDiff, all: boolean): Lines {
  const others = conversation?.length
    ? fields.filter(({ path }) => !/^(Entry|Reply|Starting)List\[/.test(path))
    : fields;
  return [
    folded(conversation ?? [], SHOWN * 2, all, conversationText),
    folded(others, SHOWN, all, (shown) => fieldsText(shown, all)),
    noise > 0 && dim(`  Float noise in ${counted(noise, "field")} is left out (--exact shows it).`),
  ];
}

function tableText(diff: TableDiff, all: boolean): Lines {
  const cell = (value: Cell): string => (value === null ? "****" : /^$| /.test(value) ? `"${value}"` : value);
  const rowName = ({ row, title }: DiffRow): string[] => [`row ${row}`, title];
  const rows = (list: TableDiff["addedRows"], sign: string, colour: (text: string) => string): Lines => {
    const filled = list.filter(({ title }) => title !== "");
    const values = ({ cells, title }: (typeof list)[number]): string => {
      const text = cells
        .filter((each) => each !== null && each !== title)
        .map(cell)
        .join(" ");
      return all || text.length <= 60 ? text : `${text.slice(0, 59)}…`;
    };
    return [
      folded(filled, SHOWN, all, (shown) =>
        columns(shown.map((row) => [colour(`${sign} row ${row.row}`), row.title, dim(values(row))])),
      ),
      filled.length < list.length && colour(`  ${sign} ${counted(list.length - filled.length, "padding row")}`),
    ];
  };
  return [
    diff.default ? `  default  ${change(cell(diff.default.before), cell(diff.default.after))}` : false,
    diff.addedColumns.map((name) => green(`  + column ${name}`)),
    diff.removedColumns.map((name) => red(`  - column ${name}`)),
    diff.renamedColumns.map(({ before, after }) => `  column ${change(before, after)}`),
    rows(diff.addedRows, "+", green),
    rows(diff.removedRows, "-", red),
    folded(diff.shifts, SHOWN, all, (shifts) => shifts.map((shift) => yellow(`  ${shiftText(shift)}`))),
    diff.shifts.length > 0 && wrapped(consequenceOf(diff), { indent: 2 }).map(yellow),
    folded(diff.cells, SHOWN, all, (shown) =>
      columns(shown.map((each) => [...rowName(each), each.column, change(cell(each.before), cell(each.after))])),
    ),
    diff.dialect === "infinity" &&
      diff.matchedBy === "position" &&
      dim("  Rows count from 0 here, while a name such as RNDTRE01 counts from 1."),
  ];
}

function shiftText({ from, to, count }: Shift): string {
  const span = (first: number): string => `${first} to ${first + count - 1}`;
  return count === 1 ? `Row ${from} is now row ${to}.` : `Rows ${span(from)} are now rows ${span(to)}.`;
}

function consequenceOf({ matchedBy }: TableDiff): string {
  return matchedBy === "label"
    ? "That shift matters only if the game reads this table by position."
    : "Rows count by position, so after this shift whatever holds one of the old numbers gets another row.";
}
