import { advice } from "../../core/advice.ts";
import type { Caveats } from "../../core/caveats.ts";
import type { GameId } from "../../core/engine.ts";
import { ModscryError } from "../../core/errors.ts";
import { type Resource, whyUnknown } from "../../core/layer.ts";
import { cached } from "../../core/maps.ts";
import { baseName, extensionOf } from "../../core/paths.ts";
import { anyOfPaths, counted, listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { layoutsOf } from "../schemas/records.ts";
import type { Backups, Touch } from "./installed/backups.ts";
import { backupsOf, installedCopy, installersOfCopy, stretchesOf } from "./installed/history.ts";
import { type Component, describeComponent } from "./installed/log.ts";
import { cellKey, type Kind, recordKind, tableKind } from "./installed/origins.ts";
import { type Removal, type Setter, traceSetters } from "./installed/setters.ts";

export interface HistoryEntry extends Component {
  readonly action: "created" | "changed" | "deleted" | "moved here" | "moved away" | "changed without a backup";
  /** The file's other name, where it was moved. */
  readonly otherName?: string;
}

export interface BlamedCell extends Setter {
  /** The row's label. */
  readonly row: string;
  /** The row's position, from 0. */
  readonly position: number;
  readonly column: string;
  readonly value: string;
}

export interface BlamedField extends Setter {
  readonly path: string;
  readonly value: string;
}

export interface Blame extends Pick<Caveats, "notes"> {
  readonly game: GameId;
  readonly resource: string;
  /** The oldest first. */
  readonly history: readonly HistoryEntry[];
  /** For a table, the cells that some component set. */
  readonly cells?: readonly BlamedCell[];
  /** For a record, likewise. */
  readonly fields?: readonly BlamedField[];
  /** For either, the latest first. */
  readonly removals?: readonly Removal[];
}

/**
 * The WeiDU components that touched a resource of an installed game, and which of them last set each cell or field.
 *
 * @example
 * blame(workspace, "rndtreas.2da").cells // [{ row: "2", column: "6", tp2: "SETUP-TUNE.TP2", component: 100, … }]
 */
export function blame(workspace: Workspace, resource: string): Blame {
  workspace.requireEngine("infinity", "WeiDU");
  const backups = workspace.remember(backupsOf);
  if (!backups)
    throw new ModscryError("not-found", `No WeiDU.log in ${anyOfPaths(workspace.inputs)} lists an installed mod.`, {
      remedy: advice("Name a modded game's folder with", "--in"),
    });
  const name = resource.toLowerCase();
  const touches = backups.touches(`override/${name}`);
  if (touches.length === 0) workspace.require(name);
  const copy = installedCopy(workspace, name);
  const notes = notesOn(workspace, backups, name, copy, touches);
  const history = touches.map((touch) => entryOf(workspace, backups, name, touch, touch === touches.at(-1)));
  const answer = { game: workspace.game.id, resource: name, history };

  function trace<Parsed>(kind: Kind<Parsed>, installed: Resource) {
    const today = workspace.parse(installed, kind.parse);
    const stretches = stretchesOf(workspace, backups as Backups, name, touches);
    const { setters, removals, isComplete } = traceSetters(workspace, backups as Backups, name, stretches, kind, today);
    if (!isComplete) notes.push("An earlier copy cannot be read, so only the changes that came after it are listed.");
    return { today, setters, removals };
  }

  if (extensionOf(name) === "2da") {
    const kind = tableKind(name, workspace.encoding);
    const { today, setters, removals = [] } = copy ? trace(kind, copy) : {};
    const cells = today?.rows.flatMap(({ index, label }) =>
      today.columns.flatMap((column, at) => {
        const setter = setters?.get(cellKey(index, at));
        return setter ? { row: label, position: index, column, value: today.cell(index, at) ?? "", ...setter } : [];
      }),
    );
    return { ...answer, cells: cells ?? [], removals, notes };
  }
  const layouts = layoutsOf(name);
  if (!layouts) return { ...answer, notes };
  const kind = recordKind(layouts);
  const { today, setters, removals = [] } = copy ? trace(kind, copy) : {};
  const fields = (today ? kind.leaves(today) : []).flatMap(({ key, value }) => {
    const setter = setters?.get(key);
    return setter ? { path: key, value, ...setter } : [];
  });
  return { ...answer, fields, removals, notes };
}

function entryOf(workspace: Workspace, { log }: Backups, name: string, touch: Touch, isLast: boolean): HistoryEntry {
  const { position, isUnrecorded, backup, movedFrom, movedTo } = touch;
  const component = log[position] as Component;
  if (movedTo) return { ...component, action: "moved away", otherName: baseName(movedTo) };
  if (movedFrom) return { ...component, action: "moved here", otherName: baseName(movedFrom) };
  if (isUnrecorded && isLast && !installedCopy(workspace, name)) return { ...component, action: "deleted" };
  if (isUnrecorded && !touch.isRecorded) return { ...component, action: "changed without a backup" };
  const isNew = !backup && !workspace.copies(name).some(({ layer }) => layer.role === "game");
  return { ...component, action: isNew ? "created" : "changed" };
}

function notesOn(
  workspace: Workspace,
  backups: Backups,
  name: string,
  copy: Resource | undefined,
  touches: readonly Touch[],
): string[] {
  const described = (positions: readonly number[]): string =>
    listed(
      positions.map((position) => describeComponent(backups.log[position] as Component)),
      { most: 3 },
    );
  const lost = backups.lost();
  const unbacked = touches.filter(({ backup }) => backup && !backups.disk.file(backups.root, backup));
  const winner = workspace.find(name);
  return [
    lost.length > 0 &&
      `The backups of ${counted(lost.length, "component")} are gone, so what they touched is not known: ${described(lost)}.`,
    unbacked.length > 0 &&
      `The backup of this file is gone for ${described(unbacked.map(({ position }) => position))}.`,
    !copy && touches.length > 0 && "It is no longer in override.",
    copy && touches.length === 0 && lost.length === 0 && "It lies in override, but WeiDU did not put it there.",
    copy &&
      winner &&
      winner !== copy &&
      `This is about the copy in override, but the one in ${winner.layer.name} hides it.`,
  ].filter((note) => typeof note === "string");
}

const blamedTables = (): Map<string, readonly BlamedCell[]> => new Map();

/** Who last set a cell of the table that the game loads, by its row's position. Undefined where no component did. */
export function cellSetter(workspace: Workspace, table: string, row: number, column: string): Setter | undefined {
  const cells = cached(workspace.remember(blamedTables), table, () => {
    const winner = workspace.find(table);
    const isInstalled =
      winner && installersOfCopy(workspace, winner).length > 0 && !whyUnknown(workspace.layers, table);
    return (isInstalled && blame(workspace, table).cells) || [];
  });
  return cells.find((cell) => cell.position === row && cell.column === column);
}

/** `zzgem #0 (A gem: 1.0)`, `probably …`, or `perhaps … or …`. */
export function describeSetter({ tp2, component, name, certain, candidates = [] }: Setter): string {
  if (tp2 === null || component === null)
    return `perhaps ${listed(
      candidates.map((each) => describeComponent({ ...each, name: "" })),
      { most: 3, joiner: "or" },
    )}`;
  return `${certain ? "" : "probably "}${describeComponent({ tp2, component, name: name ?? "" })}`;
}
