// The matrix through a spreadsheet: a row for each perceiver, a column for each subject.
import { type Csv, type CsvRow, readCsv, writeCsv } from "../../core/csv.ts";
import { attempt, inFile, ModscryError } from "../../core/errors.ts";
import type { Plan } from "../../core/plan.ts";
import type { Workspace } from "../../core/workspace.ts";
import { feelingsPlan } from "./edits.ts";
import { FactionEdit } from "./faction-edit.ts";
import { type Factions, loadFactions } from "./loaded.ts";
import { BEST_FEELING, PC, type Reputation } from "./table.ts";

const CORNER = "how row feels about column";

/**
 * The matrix as CSV, for `importFactionsCsv` to read back. A pair that the file lacks is an empty cell.
 *
 * @example
 * factionsCsv(workspace) // "how row feels about column,PC,Hostile,…"
 */
export function factionsCsv(workspace: Workspace): string {
  const { factions } = loadFactions(workspace);
  const { feelings } = factions;
  const ids = [...factions.table.factions.keys()];
  const row = (perceiver: number): (string | number)[] => [
    factions.label(perceiver),
    ...ids.map((subject) => (feelings.entry({ perceiver, subject }) ? feelings.value({ perceiver, subject }) : "")),
  ];
  return writeCsv([[CORNER, ...ids.map((id) => factions.label(id))], ...ids.slice(PC + 1).map(row)]);
}

/**
 * Plans the feelings in a CSV. Rows and columns are matched by name, so they may be sorted or left out, and an empty
 * cell changes nothing. `file` is for messages.
 *
 * @example
 * importFactionsCsv(workspace, readFileSync("factions.csv"), "factions.csv")
 */
export function importFactionsCsv(workspace: Workspace, csv: Uint8Array, file = "the CSV"): Plan {
  const edit = new FactionEdit(workspace);
  const { factions } = edit;
  const wanted = inFile(file, () => cellsOf(factions, matrixIn(factions, csv)));
  // A stored value above 100 was shown as 100, and is no edit when it comes back so.
  const changed = wanted.filter(
    (pair) => !factions.feelings.entry(pair) || factions.feelings.value(pair) !== pair.value,
  );
  return feelingsPlan(edit, `Set how factions feel, from ${file}.`, changed);
}

function matrixIn(factions: Factions, bytes: Uint8Array): Csv {
  const isName = (cell: string): boolean => !/^\d*$/.test(cell) && factions.idsMeant(cell).length > 0;
  return readCsv(bytes, {
    matches: (cells) => {
      const subjects = cells.slice(1).filter(Boolean);
      const hasCorner = cells.some(isCorner);
      const isData = subjects.some((cell) => /^\d+$/.test(cell));
      return subjects.length > 0 && (hasCorner || (!isData && subjects.filter(isName).length * 2 > subjects.length));
    },
    expected: "it should name a faction above each column, as modscry factions --csv does",
  });
}

function cellsOf(factions: Factions, { header, rows }: Csv): Reputation[] {
  if (rows.length === 0) throw mistake(header, "There are no rows under the header.", "Give each faction a row.");
  const nameColumn = nameColumnOf(factions, { header, rows });
  const [findSubject, findPerceiver] = [finder(factions, "column"), finder(factions, "row")];
  const subjects = header.cells.map((name, at) => (at !== nameColumn && name ? findSubject(name, header) : undefined));
  return rows.flatMap((row) => {
    const perceiver = findPerceiver(row.cells[nameColumn] ?? "", row);
    if (perceiver === PC && !subjects.includes(PC))
      throw mistake(
        row,
        "PC has a row but no column, so rows and columns seem swapped.",
        "Make each row the one who feels.",
      );
    const pairs = row.cells.flatMap((cell, at) => {
      const subject = subjects[at];
      if (at === nameColumn || cell === "" || perceiver === PC) return [];
      if (subject === undefined)
        throw mistake(row, `"${cell}" has no faction above it.`, "Remove it, or name its column.");
      const value = /^\d+([.,]0{1,2})?$/.test(cell) ? Number.parseInt(cell, 10) : Number.NaN;
      if (value <= BEST_FEELING) return [{ perceiver, subject, value }];
      const problem = `"${cell}", for ${factions.pairLabel({ perceiver, subject })}, is no feeling.`;
      throw mistake(row, problem, "Give a whole number from 0 to 100.");
    });
    const isAsNext = ({ subject, value }: Reputation): boolean => {
      const next = subjects[subjects.indexOf(subject) + 1];
      return next !== undefined && value === factions.feelings.value({ perceiver, subject: next });
    };
    const changed = pairs.filter((pair) => pair.value !== factions.feelings.value(pair));
    if (row.cells.length < header.cells.length && changed.length > 1 && changed.every(isAsNext))
      throw mistake(
        row,
        "This row is a cell short, so its feelings have slid one column to the left.",
        "Put the lost cell back.",
      );
    return pairs;
  });
}

function isCorner(cell: string): boolean {
  return cell.toLowerCase() === CORNER;
}

/** Under the corner's words wherever they were moved, or else the first that is in use. */
function nameColumnOf(factions: Factions, { header, rows }: Pick<Csv, "header" | "rows">): number {
  const corner = header.cells.findIndex(isCorner);
  if (corner >= 0) return corner;
  const first = rows.reduce((least, { cells }) => Math.min(least, cells.findIndex(Boolean)), header.cells.length);
  const above = header.cells[first] ?? "";
  // Read on, each value would go to its neighbour's faction, or feelings would be taken for ids.
  if (above === "" || factions.idsMeant(above).length === 0) return first;
  const remedy = "Start each row with its faction's name, and leave the cell above those names empty.";
  throw mistake(header, `${above} stands above the first column, which is for the rows' names.`, remedy);
}

/** Finds the faction of each row, or of each column, once. */
function finder(factions: Factions, part: "row" | "column"): (name: string, row: CsvRow) => number {
  const seen = new Set<number>();
  return (name, row) => {
    if (name === "") throw mistake(row, `This ${part} names no faction.`, "Name it, or remove it.");
    const id = attempt(() => factions.find(name));
    if (id instanceof ModscryError) throw mistake(row, id.problem, id.details.remedy);
    if (seen.has(id)) throw mistake(row, `${factions.label(id)} has a second ${part}.`, "Remove one of them.");
    seen.add(id);
    return id;
  };
}

function mistake({ line }: CsvRow, problem: string, remedy: string | undefined): ModscryError {
  return new ModscryError("damaged", problem, { line, remedy });
}
