import { inFile, ModscryError } from "../../core/errors.ts";
import { layerNameOf, locationOf, type Resource } from "../../core/layer.ts";
import { isWhole } from "../../core/numbers.ts";
import { stemOf } from "../../core/paths.ts";
import type { Change, Plan } from "../../core/plan.ts";
import { TableEditor } from "../../core/tables/edit.ts";
import type { Table } from "../../core/tables/table.ts";
import { counted, listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { AURORA_TABLE } from "../formats/table-form.ts";
import { type Leftovers, PhenotypeFiles } from "./add-files.ts";
import { type Destination, destinationAt } from "./destination.ts";
import { lacksHaks } from "./doubts.ts";
import { inventory } from "./inventory.ts";
import { modelName, readModelName } from "./names.ts";
import { CHARGEN_SETTING, chargenSetting, FALLBACK_COLUMN, fallbackOf, HIGHEST, isInUse } from "./rows.ts";
import { type Scale, scalingOf } from "./scaling.ts";

/** What to make, and where to put it. */
export interface NewPhenotype {
  readonly label: string;
  /** The phenotype to copy, which becomes its fallback. */
  readonly from: number;
  /** A folder or a hak. It is made if it does not exist, and otherwise keeps what it holds. */
  readonly output: string;
  /** By default, the first after the table's end that no model is named for. */
  readonly row?: number | undefined;
  /** The strref of the name that players see. */
  readonly name?: number | undefined;
  readonly scale?: readonly Scale[] | undefined;
  /** Offer it at character creation. Needs `name`. */
  readonly chargen?: boolean | undefined;
  /** Name every file in the warnings, where a long list would be cut short. */
  readonly all?: boolean | undefined;
}

/** A plan, with the row that it takes and the files that need a word. */
export interface PhenotypePlan extends Plan, Readonly<Leftovers> {
  readonly row: number;
}

const LAST_STRREF = 2 ** 25 - 1;
/** Files that need work are each named, short of a flood: a dedicated server has thousands that cannot be read. */
const NAMES_SHOWN = { needWork: 300, others: 12 } as const;

/**
 * Plans all that a new phenotype needs: its row, its skeletons, and whatever parts and textures it cannot inherit.
 *
 * @example
 * apply(addPhenotype(workspace, { label: "Lanky", from: 0, output: "lanky.hak", scale: [{ factors: [0.9, 0.9, 1.1] }] }));
 */
export function addPhenotype(opened: Workspace, request: NewPhenotype): PhenotypePlan {
  opened.requireEngine("aurora", "A phenotype");
  const { label, from, name } = request;
  const scaling = scalingOf(request.scale ?? []);
  const destination = destinationAt(opened, request.output);
  const { workspace } = destination;
  const resource = workspace.require("phenotype.2da");
  const table = workspace.tableOf(resource);
  const row = request.row ?? freeRow(workspace, table);
  refuseBadRow(table, resource, row, request);
  refuseBadSource(workspace, table, from);

  const cells = { Label: label, Name: name === undefined ? null : String(name), [FALLBACK_COLUMN]: String(from) };
  const tables = [
    editedTable(destination, resource, `row ${row}: ${label}, falling back to ${from}`, (editor) => {
      const written = editor.columns.map(
        (column) => Object.entries(cells).find(([key]) => key.toLowerCase() === column.toLowerCase())?.[1] ?? null,
      );
      while (editor.rowCount <= row) editor.addRow();
      editor.setRow(row, written);
    }),
    ...(request.chargen ? [chargenChange(destination, row)] : []),
  ];
  const { changes, leftovers } = new PhenotypeFiles(destination, scaling, { from, row });
  const count = (extension: RegExp): number => changes.filter((change) => extension.test(change.resource)).length;
  const files = `${counted(count(/mdl$/), "model")} and ${counted(count(/(plt|dds|tga)$/), "texture")}`;
  const hasOwnScales = request.scale?.some(({ part }) => part !== undefined);
  const bare = leftovers.unread.flatMap((name) => {
    const named = readModelName(stemOf(name));
    return named?.piece.number === null ? modelName({ ...named.body, phenotype: row }) : [];
  });
  const warnings = [
    ...tables.map((change) => rivalWarning(opened, destination, change.resource)),
    !workspace.hasGameIndex &&
      "The game's own files are not loaded, so its bodies and parts got no copies. Add its folder with --in.",
    lacksHaks(workspace) && "The parts in the haks that were not found got no copies.",
    name !== undefined && workspace.talk.isPastEnd(name) && `The talk table has no string ${name} yet.`,
    row > HIGHEST.wellTried &&
      `Rows above ${HIGHEST.wellTried} fit the engine's one byte, but only 0 to ${HIGHEST.wellTried} are known to be safe.`,
    hasOwnScales && "A robe or cloak is resized as a whole, so it does not follow the scales of single parts.",
    bare.length > 0 && `No skeleton was made for ${listed(bare, { most: 4 })}, so the phenotype is not ready for use.`,
    ...leftoverWarnings(leftovers, request.all),
  ];
  return {
    description: `Add the phenotype ${label} as row ${row}, from ${from}, with ${files}.`,
    changes: [...tables, ...changes],
    warnings: warnings.flatMap((warning) => warning || []),
    row,
    ...leftovers,
  };
}

function freeRow(workspace: Workspace, table: Table): number {
  let row = table.rows.length;
  while (workspace.remember(inventory).modelled.has(row)) row++;
  return row;
}

function refuseBadRow(table: Table, resource: Resource, row: number, { label, name, chargen }: NewPhenotype): void {
  const refuse = (problem: string, remedy: string, line?: number): never => {
    throw new ModscryError("refused", problem, { remedy, ...(line && { line, file: locationOf(resource) }) });
  };
  const freeUpTo = (last: number): string => {
    const free = Array.from({ length: last + 1 }, (_, each) => each).filter((each) => !isInUse(table, each));
    return free.length > 0 ? `Free rows for --row: ${listed(free.map(String), { most: 5 })}.` : "No lower row is free.";
  };
  const lacking = ["Label", "Name", FALLBACK_COLUMN].find((column) => table.columnIndex(column) === undefined);
  const namesake = table.rows.find((each) => table.cell(each, "Label")?.toLowerCase() === label.toLowerCase());
  if (lacking)
    refuse(`The table has no ${lacking} column.`, "Add it to the line of column names first.", table.headerLine);
  if (/^(\s*|\*{4})$/.test(label)) refuse("A phenotype needs a label.", "Give it one, such as Lanky.");
  if (!isWhole(row, HIGHEST.phenotype + 1))
    refuse(
      `The engine keeps a phenotype in one byte, so row ${row} is out of reach: the last is ${HIGHEST.phenotype}.`,
      freeUpTo(HIGHEST.phenotype),
    );
  if (isInUse(table, row))
    refuse(
      `Row ${row} is in use, by ${table.cell(row, "Label") ?? "a phenotype without a label"}.`,
      freeUpTo(HIGHEST.phenotype),
      table.rows[row]?.line,
    );
  if (namesake)
    refuse(
      `Row ${namesake.index} has the label ${table.cell(namesake, "Label")} already.`,
      "Choose another.",
      namesake.line,
    );
  if (name !== undefined && !isWhole(name, LAST_STRREF + 1))
    refuse(`${name} is not a strref.`, "Those of a module's own talk table start at 16777216.");
  if (chargen && name === undefined) refuse("Character creation needs a name to show.", "Give its strref with --name.");
  if (chargen && row > HIGHEST.chargen)
    refuse(
      `Character creation can offer only rows 0 to ${HIGHEST.chargen}, not row ${row}.`,
      freeUpTo(HIGHEST.chargen),
    );
}

function refuseBadSource(workspace: Workspace, table: Table, phenotype: number): void {
  if (!isInUse(table, phenotype))
    throw new ModscryError("not-found", `There is no phenotype ${phenotype} to copy.`, {
      remedy: "See the rows with modscry phenotypes.",
    });
  const { modelled } = workspace.remember(inventory);
  if (!modelled.has(phenotype) && !modelled.has(fallbackOf(workspace, phenotype)))
    throw new ModscryError("not-found", `There are no models of phenotype ${phenotype} to copy.`, {
      remedy: "Add the game's folder, and the haks that hold them, with --in.",
    });
}

function editedTable(
  { workspace, put }: Destination,
  resource: Resource,
  detail: string,
  edit: (editor: TableEditor) => void,
): Change {
  const editor = inFile(
    locationOf(resource),
    () => new TableEditor(AURORA_TABLE, workspace.read(resource), workspace.encoding),
  );
  edit(editor);
  return put(resource.name, editor.bytes(), [detail, `the rest as in ${layerNameOf(resource)}`]);
}

function chargenChange(destination: Destination, row: number): Change {
  const isDiamond = destination.workspace.game.id === "nwn";
  const setting = isDiamond ? undefined : chargenSetting(destination.workspace);
  if (!setting)
    throw new ModscryError("refused", `There is no ruleset.2da with ${CHARGEN_SETTING} to offer the phenotype in.`, {
      remedy: isDiamond
        ? "Only the Enhanced Edition has that setting."
        : "Add a recent Enhanced Edition install with --in.",
    });
  const mask = setting.mask | (1 << row);
  return editedTable(destination, setting.resource, `${CHARGEN_SETTING}: ${setting.mask} → ${mask}`, (editor) =>
    editor.setCell(setting.row.index, "Value", String(mask)),
  );
}

/** A table replaces every lower copy whole, so of two custom ones only one counts. */
function rivalWarning(opened: Workspace, { layer }: Destination, name: string): string | undefined {
  const rival = opened.find(name);
  if (!rival || rival.layer.role === "game" || rival.layer === layer) return undefined;
  const lost = layer?.find(name).length ? ", whose rows were not carried over" : "";
  return `${layerNameOf(rival)} has its own ${name}${lost}. Only the higher copy counts, so put the output above it.`;
}

function leftoverWarnings(
  { unread, notResized, animated, borrowed, kept }: Leftovers,
  all = false,
): (string | false)[] {
  const about = (names: readonly string[], what: string, most: number = NAMES_SHOWN.needWork): string | false => {
    const isCut = !all && names.length > most;
    return names.length > 0 && `${what}: ${isCut ? `${listed(names, { most })}, which --all names` : listed(names)}.`;
  };
  return [
    about(
      [...new Set(unread)],
      "These could not be read, so they were not copied (a dedicated server stores models empty)",
    ),
    about(
      notResized,
      "These are compiled skinmeshes, which were copied but not resized; decompile their sources to resize them",
    ),
    about(animated, "These have animations of their own, which were not resized", NAMES_SHOWN.others),
    about(
      borrowed,
      "These are copies of skinmeshes that the source phenotype only borrows, so they may not fit",
      NAMES_SHOWN.others,
    ),
    about(kept, "These exist already, and stay as they are", NAMES_SHOWN.others),
  ];
}
