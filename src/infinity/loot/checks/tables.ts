import type { Check, Fault, Rule } from "../../../core/finding.ts";
import { counted } from "../../../core/words.ts";
import { outsideComments } from "../../references.ts";
import { COINS, isRealItem, itemFacts } from "../items.ts";
import { hasKnownDice, LAST_LABEL, NAMED_ROWS, stepOfTable } from "../steps.ts";
import { filledCells, type Treasure, type TreasureRow, type TreasureTable, treasureOf } from "../treasure.ts";
import { BAD_CELL, BAD_COUNT, formFault } from "./cell-forms.ts";
import { CELL_NAME_RULES, nameFault } from "./names.ts";

const warning = (name: string, summary: string): Rule => ({ id: `loot/${name}`, severity: "warning", summary });

const TOO_WIDE: Rule = {
  id: "loot/too-many-columns",
  severity: "error",
  summary:
    "A treasure table is wider than its die: the extra cells are never rolled, and IESDP says that it fails outright.",
};
const LABELS = warning(
  "column-labels",
  "A treasure table's columns are not labelled 2 to 20 or 1 to 20, as its die is.",
);
const SHORT_ROW = warning(
  "short-row",
  "A treasure row has fewer cells than its die can pick, so the rest give the default value.",
);
const PAST_NINE = warning("row-past-nine", "A treasure table has more rows than one digit can call.");
const WRAPS = warning("number-wraps", "Gold or a count in a treasure cell is over 255, and wraps round.");
const OVER_STACK = warning("over-stack-size", "A treasure cell gives more of an item than one stack holds.");
const UNDROPPABLE = warning("undroppable-result", "A treasure cell gives an item that creatures never drop.");
const AFTER_STAR = warning("cells-after-star", "A row of rndtres has items after its first *, which are never rolled.");
const HIDES = warning("label-hides", "A label in rndtres takes over the name of a numbered row or of a real item.");

const LAST_DIGIT = 9;

export const treasureTables: Check = {
  rules: [
    ...CELL_NAME_RULES,
    BAD_CELL,
    BAD_COUNT,
    TOO_WIDE,
    LABELS,
    SHORT_ROW,
    PAST_NINE,
    WRAPS,
    OVER_STACK,
    UNDROPPABLE,
    AFTER_STAR,
    HIDES,
  ],
  reads: (name) => stepOfTable(name) !== undefined,
  *inspect(resource, workspace) {
    const step = stepOfTable(resource.name);
    if (!step || !hasKnownDice(workspace.game.id)) return;
    const treasure = treasureOf(workspace);
    if (!treasure.steps.includes(step)) return;
    if (resource.isStub?.()) return;
    const table = treasure.tableIn(step, resource);
    yield* outsideComments(table.table, tableFaults(treasure, table));
  },
};

function* tableFaults(treasure: Treasure, table: TreasureTable): Generator<Fault> {
  const isNamed = table.step === NAMED_ROWS;
  if (!isNamed) yield* shapeFaults(table);
  for (const row of table.rows) {
    const faults = isNamed ? [...namedRowFaults(treasure, row)] : [];
    const cells = row.table.cells(row.row).slice(0, isNamed ? row.die.sides : undefined);
    for (const cell of new Set(cells))
      for (const fault of cellFaults(treasure, row, cell ?? "*"))
        faults.push({ ...fault, column: row.table.columns[cells.indexOf(cell)] ?? "" });
    for (const fault of faults) yield { ...fault, line: row.row.line };
  }
}

function* shapeFaults({ step, table }: TreasureTable): Generator<Fault> {
  const width = LAST_LABEL - step.firstLabel + 1;
  const header = { line: table.headerLine, cause: step.table };
  const stock = `${width} columns, labelled ${step.firstLabel} to ${LAST_LABEL}`;
  if (table.columns.length > width) {
    const message = `It has ${table.columns.length} columns, but the die picks from ${width}. IESDP says that a wider table fails outright.`;
    yield { rule: TOO_WIDE, ...header, message, hint: `Keep to ${stock}.` };
  } else if (
    table.columns.length < width ||
    table.columns.some((label, at) => label !== String(step.firstLabel + at))
  ) {
    const message =
      "Its columns are not the die's rolls. The game picks cells by position, and GemRB chooses its die by these labels.";
    yield { rule: LABELS, ...header, message, hint: `Give it ${stock}.` };
  }
  for (const { written, label, line } of table.rows) {
    const lacking = Math.min(width, table.columns.length) - written.length;
    const message = `Row ${label} is ${counted(lacking, "cell")} short, so those rolls give the default value, ${table.default || "nothing"}.`;
    if (lacking > 0)
      yield { rule: SHORT_ROW, line, message, hint: "Fill the row.", cause: `${step.table} ${label.toLowerCase()}` };
  }
  const tenth = table.rows[LAST_DIGIT];
  if (tenth) {
    const message = `It has ${table.rows.length} rows, but a placeholder's last digit reaches only ${LAST_DIGIT}. IESDP allows letters for rndtreas alone, where A is row 17.`;
    yield {
      rule: PAST_NINE,
      line: tenth.line,
      message,
      hint: "In the Enhanced Editions, put further rows in rndtres.",
      cause: step.table,
    };
  }
}

function* namedRowFaults(treasure: Treasure, { table, row }: TreasureRow): Generator<Fault> {
  const name = row.label.toLowerCase();
  const ignored = row.written
    .slice(filledCells(table, row), table.columns.length)
    .find((cell) => !cell?.startsWith("*"));
  if (ignored) {
    const message = `Row ${row.label} ends at its first *, so ${ignored} is never rolled.`;
    yield { rule: AFTER_STAR, message, hint: "Move the items to the left of every *.", cause: name };
  }
  // As a cell of rndtres itself, the name is past that table and shows what else it means.
  const other = treasure.cell(name, NAMED_ROWS);
  const hidden =
    other.kind === "row" && other.name === name
      ? `row ${other.row.index + 1} of ${other.step.table}`
      : isRealItem(treasure.workspace, name) && `the item ${name}.itm`;
  if (hidden) {
    const message = `Creatures and containers that name ${row.label} get this row in place of ${hidden}.`;
    yield { rule: HIDES, message, hint: "If that is not meant, give the row another label.", cause: name };
  }
}

function* cellFaults(treasure: Treasure, { step, resource }: TreasureRow, cell: string): Generator<Fault> {
  const { workspace, reading } = treasure;
  const target = treasure.cell(cell, step);
  const [name = "", count] = cell.toLowerCase().split("*");
  const cause = cell.toLowerCase();
  const form = formFault(workspace, cell, target);
  if (form) yield form;
  const fault = form?.rule !== BAD_CELL && nameFault(workspace, resource, name, target);
  if (fault) yield fault;
  if (target.kind !== "gold" && target.kind !== "item") return;

  const given = target.kind === "gold" ? target.amount : target.count;
  if (Number.parseInt(target.kind === "gold" ? name : (count ?? ""), 10) >= reading.wrapsAt) {
    const message = `${cell} gives ${given}, since numbers wrap round at ${reading.wrapsAt} (IESDP).`;
    yield { rule: WRAPS, message, hint: `Keep it to ${reading.wrapsAt - 1}.`, cause };
  }
  const file = target.kind === "item" && name !== COINS ? itemFacts(workspace, name).file : undefined;
  if (file && file.stackSize > 1 && (given ?? 0) > file.stackSize) {
    const message = `${cell} gives ${given}, but a stack of ${name} holds ${file.stackSize}.`;
    yield { rule: OVER_STACK, message, hint: "Lower the count, or raise the item's stack size.", cause };
  }
  if (file?.droppable === false) {
    const message = `${name}.itm lacks the droppable flag, so a creature that rolls it drops nothing.`;
    yield { rule: UNDROPPABLE, message, hint: "Set the flag, or name another item.", cause: name };
  }
}
