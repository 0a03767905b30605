import { loadedHolders, memberOf } from "../../aurora/factions/holders.ts";
import { Factions, parseFactions } from "../../aurora/factions/loaded.ts";
import { mergeFactions } from "../../aurora/factions/merge.ts";
import { parseFactionGff, readFactionTable, writeFactionTable } from "../../aurora/factions/table-gff.ts";
import { editGff } from "../../aurora/formats/gff/edit.ts";
import { isArchiveName } from "../../aurora/formats/resource-types.ts";
import { hasKnownUsers, type RowUser, rowUsers } from "../../aurora/tables/row-users.ts";
import { sameBytes } from "../../core/bytes.ts";
import type { EngineId } from "../../core/engine.ts";
import { inFile, ModscryError } from "../../core/errors.ts";
import { groupBy } from "../../core/maps.ts";
import { withConflictMarkers } from "../../core/merging/conflict-markers.ts";
import { Clashes, type Conflict, type MergeRules, type Move, type Preference } from "../../core/merging/three-way.ts";
import { TableEditor } from "../../core/tables/edit.ts";
import { mergeTables } from "../../core/tables/merge.ts";
import { writeMergedTable } from "../../core/tables/merge-write.ts";
import { Table } from "../../core/tables/table.ts";
import type { Workspace } from "../../core/workspace.ts";
import { isReadByPosition } from "../../infinity/formats/row-order.ts";
import { isEncrypted } from "../../infinity/formats/table.ts";
import { mixedDialects } from "./diff.ts";
import {
  encodingOf,
  type FileOptions,
  kindOf,
  type NamedBytes,
  parsed,
  resourceNameOf,
  TABLE_FORMS,
  tableIn,
} from "./file-kind.ts";
import { moveWarnings, requireUncut } from "./merge-caveats.ts";

export interface MergeOptions extends FileOptions, Omit<MergeRules, "lean"> {
  /** What the game calls the table, where the files' own names do not say: `appearance.2da`. */
  readonly name?: string | undefined;
  /** Matches an Infinity table's rows by position, as is done anyway for those known to be read so. */
  readonly byPosition?: boolean | undefined;
  /** For copies made from an older table than the base: a row or column that one lacks was not removed. */
  readonly keepMissing?: boolean | undefined;
  /** Where to look for the objects that hold a moved row's number or a contested faction id. */
  readonly workspace?: Workspace | undefined;
}

export interface Merge {
  readonly kind: "table" | "factions";
  /** In the form and layout of ours. Null while a conflict is left. */
  readonly bytes: Uint8Array | null;
  readonly conflicts: readonly (Conflict & Used)[];
  /** The conflicts that `prefer` settled. */
  readonly settled: readonly Conflict[];
  readonly moves: readonly (Move & Used)[];
  readonly warnings: readonly string[];
  /** Set where a `workspace` would let the objects that hold a moved or contested number be listed. */
  readonly needsWorkspace?: true;
}

export interface Used {
  /** The objects that hold the number. Absent where they were not looked for. */
  readonly users?: readonly RowUser[];
}

/** The first is ours. */
export type Sides = readonly [NamedBytes, ...NamedBytes[]];

/**
 * Merges copies of a table or of `repute.fac` that grew from one base. Without a base, all that they hold is new.
 *
 * @example
 * const { bytes, conflicts, moves } = merge(base, [ours, theirs], { moveConflicts: true });
 */
export function merge(base: NamedBytes | undefined, sides: Sides, options: MergeOptions = {}): Merge {
  const clashes = new Clashes(options);
  const { kind, engine, bytes } = draft(base, sides, options, clashes);
  const { left, settled, moves } = clashes;
  const contested = left.filter((conflict) => conflict.kind === "id");
  const numbers = new Set([...moves.map(({ from }) => from), ...contested.flatMap(({ row }) => row ?? [])]);
  const users =
    numbers.size > 0 ? usersOf(kind, numbers, namesOf(base, sides, options), options.workspace, clashes) : undefined;
  clashes.warnings.push(...moveWarnings(namesOf(base, sides, options), moves));
  const used = (row: number | undefined): Used => (users ? { users: users.get(row) ?? [] } : {});
  return {
    kind,
    bytes: left.length > 0 ? null : bytes(),
    conflicts: left.map((conflict) => (conflict.kind === "id" ? { ...conflict, ...used(conflict.row) } : conflict)),
    settled,
    moves: moves.map((move) => ({ ...move, ...used(move.from) })),
    warnings: clashes.warnings,
    ...(numbers.size > 0 && engine === "aurora" && !options.workspace && { needsWorkspace: true }),
  };
}

/** For a merge with conflicts: the rest merged, and git's markers round them. Undefined where ours is not text. */
export function markedConflicts(
  base: NamedBytes | undefined,
  sides: Sides,
  options: MergeOptions,
): Uint8Array | undefined {
  if (kindOf(sides[0]) === "gff" || isEncrypted(sides[0].bytes)) return undefined;
  const leaning = (lean: Preference): Uint8Array =>
    draft(base, sides, options, new Clashes({ ...options, lean })).bytes();
  const [ours, theirs] = [leaning("ours"), leaning("theirs")];
  // A clash of ids has no rival lines, so the two copies are shown as they are.
  return sameBytes(ours, theirs)
    ? withConflictMarkers(sides[0].bytes, (sides.at(-1) ?? sides[0]).bytes)
    : withConflictMarkers(ours, theirs);
}

function namesOf(base: NamedBytes | undefined, sides: Sides, { name }: MergeOptions): string[] {
  return [name, base?.name, ...sides.map((side) => side.name)].flatMap((each) => (each ? resourceNameOf(each) : []));
}

interface Draft {
  readonly kind: Merge["kind"];
  readonly engine: EngineId;
  bytes(): Uint8Array;
}

function draft(base: NamedBytes | undefined, sides: Sides, options: MergeOptions, clashes: Clashes): Draft {
  const [ours] = sides;
  const encoding = encodingOf(options);
  const kind = kindOf(options.name && kindOf(ours) === "other" ? { ...ours, name: options.name } : ours);
  if (kind === "2da") return tableDraft(base, sides, options, clashes);
  const original =
    kind === "gff" || kind === "gff-json" ? parsed(ours, (bytes) => parseFactionGff(bytes, encoding)) : undefined;
  if (original?.type !== "FAC ")
    throw new ModscryError("unsupported", "Only 2DA tables and faction files can be merged.", {
      file: ours.name,
      remedy: isArchiveName(ours.name)
        ? "For the tables in haks, use --haks and name the game and the haks with --in."
        : "To see what each side changed, use modscry diff.",
    });
  const factionsIn = (file: NamedBytes) => parsed(file, (bytes) => parseFactions(bytes, encoding));
  const own = inFile(ours.name, () => new Factions(readFactionTable(original)));
  const copies = sides.map((side) => ({ name: side.name, content: side === ours ? own : factionsIn(side) }));
  const table = mergeFactions(
    base ? factionsIn(base) : new Factions({ factions: [], reputations: [] }),
    copies,
    clashes,
  );
  const bytes = () =>
    inFile(ours.name, () => editGff(ours.bytes, original, writeFactionTable(table, original), encoding));
  return { kind: "factions", engine: "aurora", bytes };
}

function tableDraft(base: NamedBytes | undefined, sides: Sides, options: MergeOptions, clashes: Clashes): Draft {
  const [ours] = sides;
  const own = tableIn(ours, options);
  const { dialect } = own;
  const read = (file: NamedBytes): Table => {
    const table = file === ours ? own : tableIn(file, options);
    if (table.dialect !== dialect) throw mixedDialects(ours.name, file.name);
    return table;
  };
  const copies = sides.map((side) => ({ name: side.name, content: read(side) }));
  const original = base ? read(base) : new Table({ ...own, default: null, columns: [], rows: [] });
  for (const [at, copy] of copies.entries()) requireUncut(original, copy, sides[at]?.bytes);
  const byLabel =
    dialect === "infinity" && !options.byPosition && !namesOf(base, sides, options).some(isReadByPosition);
  const merged = mergeTables(original, copies, { byLabel, keepMissing: options.keepMissing ?? false }, clashes);
  if (own.oddities.some(({ kind }) => kind === "utf-16" || kind === "cr-line-ends"))
    clashes.warnings.push(
      `The result is stored as ${ours.name} is, which the game cannot read. Save it as ANSI text with CRLF.`,
    );
  const [form, encoding] = [TABLE_FORMS[dialect], encodingOf(options)];
  const write = (): Uint8Array => {
    const editor = new TableEditor(form, ours.bytes, encoding, own);
    const bytes = writeMergedTable(editor, merged);
    // Sides that can each be read can still add up to a header that cannot.
    editor.keepRows(editor.rowCount > 0 ? [0] : []);
    form.parse(editor.bytes(), encoding);
    return bytes;
  };
  return { kind: "table", engine: dialect, bytes: () => inFile("The merged table", write) };
}

function usersOf(
  kind: Merge["kind"],
  numbers: ReadonlySet<number>,
  names: readonly string[],
  workspace: Workspace | undefined,
  { warnings }: Clashes,
): Map<number | undefined, RowUser[]> | undefined {
  if (workspace?.engine.id !== "aurora") return undefined;
  const table = names.find(hasKnownUsers);
  if (kind === "table" && table === undefined) {
    warnings.push(
      `It is not known which fields hold a row of ${names[0]}, so its users were not looked for. If the game calls the table otherwise, say so with --name.`,
    );
    return undefined;
  }
  const members = (): RowUser[] =>
    loadedHolders(workspace)
      .filter(({ id }) => numbers.has(id))
      .map(memberOf)
      .map(({ id, resource, path, tag }) => ({ row: id, resource, path, tag }));
  return groupBy(kind === "table" && table ? rowUsers(workspace, table, numbers) : members(), ({ row }) => row);
}
