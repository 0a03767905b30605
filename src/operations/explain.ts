import { AURORA_TABLES } from "../aurora/tables/index.ts";
import { advice } from "../core/advice.ts";
import type { EngineId, Game } from "../core/engine.ts";
import { attempt, ModscryError } from "../core/errors.ts";
import type { Claim, KnownTable, TableMeaning, TableStatus } from "../core/known-table.ts";
import type { Source } from "../core/layer.ts";
import { stemOf } from "../core/paths.ts";
import type { Row } from "../core/tables/table.ts";
import { counted, didYouMean } from "../core/words.ts";
import type { Workspace } from "../core/workspace.ts";
import { stepCalledBy } from "../infinity/loot/steps.ts";
import { INFINITY_TABLES } from "../infinity/tables/index.ts";

const KNOWN: Readonly<Record<EngineId, readonly KnownTable[]>> = { infinity: INFINITY_TABLES, aurora: AURORA_TABLES };

export interface TableEntry {
  readonly table: string;
  readonly status: TableStatus;
  /** Any status but `used` in words: `Unused in BG2`. */
  readonly remark: string | null;
  /** Null for a table that modscry has no note on. */
  readonly summary: string | null;
  readonly aliases: readonly string[];
}

export interface KnownTables {
  readonly game: Game["id"];
  readonly title: string;
  readonly tables: readonly TableEntry[];
}

export interface Explanation extends TableEntry, TableMeaning {
  readonly game: Game["id"];
  readonly key: string | null;
  /** What a key picks in this table, and some that are worth offering. */
  readonly keyHint: string | null;
  readonly keys: readonly string[];
  readonly claims: readonly Claim[];
  /** Null where the table is absent. */
  readonly source: Source | null;
}

/**
 * The tables that `explain` has a note on, each with its status in this game.
 *
 * @example
 * knownTables(workspace).tables.find(({ table }) => table === "rndequip")?.remark // "Unused in BG2"
 */
export function knownTables(workspace: Workspace): KnownTables {
  const tables = KNOWN[workspace.engine.id].map((known) => entryOf(workspace, known));
  return { game: workspace.game.id, title: workspace.game.title, tables };
}

/**
 * What a table means, whose word that rests on, and what this game's copy comes to, in all or for one key.
 * A table that modscry has no note on is given as its rows.
 *
 * @example
 * explain(workspace, "strtgold", "MAGE").mean // "35"
 */
export function explain(workspace: Workspace, table: string, key?: string): Explanation {
  const name = table.toLowerCase().replace(/\.2da$/, "");
  const tables = KNOWN[workspace.engine.id];
  // A file that really has an alias's name is not the table that the engine reads.
  const isAlias = (each: KnownTable): boolean =>
    (each.aliases?.includes(name) ?? false) && !workspace.has(`${name}.2da`);
  const known = tables.find((each) => each.name === name || isAlias(each)) ?? unknownTable(workspace, name, table);
  if (key !== undefined && known.key === undefined)
    throw new ModscryError("usage", `${known.name} is explained as a whole.`, { remedy: `Leave out "${key}".` });

  const resource = workspace.find(`${known.name}.2da`);
  return {
    ...entryOf(workspace, known),
    game: workspace.game.id,
    key: key ?? null,
    ...(resource ? meaningOf(workspace, known, key) : { sentences: [absence(workspace, known.name)] }),
    keyHint: (resource?.size() !== null && known.key) || null,
    keys: (resource?.size() && known.keys?.(workspace)) || [],
    claims: known.claims,
    source: resource ? workspace.source(resource) : null,
  };
}

function entryOf(workspace: Workspace, known: KnownTable): TableEntry {
  const { name: table, summary, aliases = [] } = known;
  const status = workspace.has(`${table}.2da`) ? (known.status?.(workspace) ?? "used") : "absent";
  const { id, basis } = workspace.game;
  const game = id.toUpperCase().replace(/EE$/, ":EE") + (basis === "assumed" ? ", the game that was assumed" : "");
  const remark = {
    used: null,
    unused: `Unused in ${game}`,
    unconfirmed: `Use unconfirmed in ${game}`,
    absent: workspace.hasGameIndex ? `Absent from ${game}` : "Not among these files",
  }[status];
  return { table, status, remark, summary: summary || null, aliases };
}

function absence({ game, hasGameIndex }: Workspace, name: string): string {
  return hasGameIndex
    ? `${game.title} has no ${name}.2da.`
    : `${name}.2da is not among these files. Add the game's folder.`;
}

/** The note is still worth having where the table lies in an archive that is absent. */
function meaningOf(workspace: Workspace, known: KnownTable, key: string | undefined): TableMeaning {
  const meaning = attempt(() => known.meaning(workspace, key));
  if (!(meaning instanceof ModscryError)) return meaning;
  if (meaning.code !== "unavailable" || key !== undefined || known.claims.length === 0) throw meaning;
  return { sentences: ["The game lists this table, but the archive that holds it is absent, so there is no result."] };
}

function unknownTable(workspace: Workspace, name: string, typed: string): KnownTable {
  if (!workspace.has(`${name}.2da`)) {
    const step = workspace.engine.id === "infinity" && /\d$/.test(name) && stepCalledBy(name);
    if (step)
      throw new ModscryError("usage", `${typed} is a placeholder for a row of ${step.table}.`, {
        remedy: advice("Run", `modscry loot ${name}`, `, or modscry explain ${step.table}.`),
      });
    if (workspace.has(name))
      throw new ModscryError("not-found", `${typed} cannot be explained.`, {
        remedy: "It is not a 2DA table. Show it with modscry cat.",
      });
    const { code, problem, details } = workspace.unknownName(typed, ["2da"]);
    const names = [...KNOWN[workspace.engine.id].map((known) => known.name), ...workspace.names("2da").map(stemOf)];
    throw new ModscryError(code, problem, { remedy: didYouMean(name, names) ?? details.remedy });
  }
  return {
    name,
    summary: "",
    claims: [],
    key: "a row",
    status: () => "unconfirmed",
    meaning: (_, key) => plainRows(workspace, name, key),
  };
}

function plainRows(workspace: Workspace, name: string, key: string | undefined): TableMeaning {
  const table = workspace.table(name);
  const { columns, rows, dialect } = table;
  const text = (cell: string | null): string => cell ?? "****";
  const size = `There is no note on ${name}. It has ${counted(rows.length, "row")} and ${counted(columns.length, "column")}.`;
  // Aurora goes by a row's position, whatever its label says.
  const nameOf = ({ label, index }: Row): string => (dialect === "aurora" ? `${index}` : label);
  if (key === undefined)
    return {
      sentences: [size],
      grids: [
        {
          title: "Rows",
          columns: ["", ...columns],
          rows: rows.map((row) => [nameOf(row), ...table.cells(row).map(text)]),
        },
      ],
    };
  const row = (dialect === "aurora" && /^\d+$/.test(key) && rows[Number(key)]) || table.row(key);
  const cells = columns.map((column, at) => [column, text(table.cell(row, at))]);
  return { sentences: [size], grids: [{ title: `Row ${nameOf(row)}`, columns: ["Column", "Cell"], rows: cells }] };
}
