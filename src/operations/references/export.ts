import { isStandard } from "../../aurora/factions/table.ts";
import { writeErf } from "../../aurora/formats/erf/write.ts";
import type { Caveats } from "../../core/caveats.ts";
import { ModscryError } from "../../core/errors.ts";
import type { Resource } from "../../core/layer.ts";
import type { Output } from "../../core/output.ts";
import { extensionOf } from "../../core/paths.ts";
import { outlineOfCopy, presenceOf } from "../../core/references/presence.ts";
import { describeTarget, type Target } from "../../core/references/reference.ts";
import { requireReadable } from "../../core/references/retarget.ts";
import type { Workspace } from "../../core/workspace.ts";
import { convertJson } from "../files/convert-json.ts";
import { namedBytes } from "../files/file-kind.ts";
import { gatherNeeds, withCompanions } from "./needs.ts";
import { notSearchedIn } from "./not-searched.ts";
import { indexOf } from "./rules.ts";
import { labelOf, targetNamed } from "./target.ts";

/** An archive for another module, and what that module must have besides. */
export interface Export extends Output, Pick<Caveats, "notSearched"> {
  /** The entries, sorted. */
  readonly names: readonly string[];
  /** What only a doubtful reference leads to. It is among the entries unless it was left out. */
  readonly doubtful: readonly string[];
  /** The rows, factions, strings and quests that the entries go by, and that the game lacks. */
  readonly requires: readonly { readonly target: string; readonly label: string }[];
  /** What they name that was not found. */
  readonly missing: readonly string[];
  /** Your versions of the game's own files. They are left out, as they would replace that module's. */
  readonly overrides: readonly string[];
}

export interface ExportOptions {
  /** False leaves out what only a doubtful reference leads to, which one shared script can make most of a module. */
  readonly doubtful?: boolean | undefined;
}

const FIRST_CUSTOM_STRREF = 0x01000000;

/**
 * An ERF of an area or a blueprint, with all that it needs and the game lacks.
 *
 * @example
 * writeFiles("Export.", [exportWithNeeds(workspace, "quay.are", "quay.erf")]);
 */
export function exportWithNeeds(
  workspace: Workspace,
  typed: string,
  file: string,
  options: ExportOptions = {},
): Export {
  workspace.requireEngine("aurora", "An ERF");
  if (!/^(erf|hak)$/.test(extensionOf(file)))
    throw new ModscryError("usage", "The name of an export ends in .erf or .hak.", { file });
  const [index, start] = [indexOf(workspace), targetNamed(workspace, typed)];
  if (start.kind !== "resource")
    throw new ModscryError("usage", `${typed} is not a resource, so it cannot be exported.`);
  const isOverride = (target: Target): boolean =>
    withCompanions(index, target).some(({ name }) => workspace.copies(name).some(({ layer }) => layer.role === "game"));
  const isFollowed = (target: Target): boolean =>
    target.kind === "row" ? isOwnRow(workspace, target) : !isOverride(target);
  const { met, unreadable, unavailable } = gatherNeeds(index, start, isFollowed);
  requireReadable(unreadable);
  const own = met.flatMap(({ reference: { to }, holder }) =>
    to.kind === "resource" && holder && holder.layer.role !== "game" ? [{ to, holder }] : [],
  );
  const targets = [start, ...own.map(({ to }) => to).filter((to) => !isOverride(to))];
  const entries = new Map(targets.flatMap((target) => withCompanions(index, target)).map((each) => [each.name, each]));
  const needed = met.map(({ reference }) => reference).filter(({ certain }) => certain);
  const sure = new Set(
    [start, ...needed.map(({ to }) => to)].flatMap((to) => (to.kind === "resource" ? withCompanions(index, to) : [])),
  );
  const isSure = (name: string): boolean => sure.has(entries.get(name) as Resource);
  const all = [...entries.keys()].sort();
  const names = options.doubtful === false ? all.filter(isSure) : all;
  const packed = names.map((name) => ({ name, read: () => binaryOf(workspace, entries.get(name) as Resource) }));
  return {
    file,
    names,
    doubtful: all.filter((name) => !isSure(name)),
    pieces: () => writeErf(file, packed),
    requires: needed
      .filter(({ to }) => isRequired(workspace, to))
      .map(({ to }) => ({ target: describeTarget(to), label: labelOf(workspace, to) ?? "" })),
    missing: needed
      .filter(({ to, loss }) => to.kind === "resource" && loss !== null && presenceOf(workspace, to) === "missing")
      .map(({ to }) => describeTarget(to)),
    overrides: own.filter(({ to }) => isOverride(to)).map(({ holder }) => holder.name),
    notSearched: [
      ...notSearchedIn(workspace, unavailable),
      ...(workspace.hasGameIndex ? [] : ["The game is not open, so whatever you do not have was taken to be its own."]),
    ],
  };
}

function binaryOf({ encoding, notify }: Workspace, resource: Resource): Uint8Array {
  const stored = namedBytes(resource);
  return resource.storage === "json" ? convertJson(stored, "binary", { encoding, onNotice: notify }) : stored.bytes;
}

/** Whether a row is one that the user's own table adds to the game's. */
function isOwnRow(workspace: Workspace, { scope, key }: Target): boolean {
  const copies = workspace.copies(`${scope}.2da`);
  const stock = copies.find(({ layer }) => layer.role === "game");
  const outline = stock && outlineOfCopy(workspace, stock);
  if (outline) return Number(key) >= outline.rowCount || outline.isBlank(Number(key));
  return copies.length > 0 && copies[0] !== stock;
}

/** False for what every module has. */
function isRequired(workspace: Workspace, target: Target): boolean {
  const number = Number(target.key);
  if (target.kind === "faction") return !isStandard(number);
  if (target.kind === "strref") return number >= FIRST_CUSTOM_STRREF;
  return target.kind === "journal" || (target.kind === "row" && isOwnRow(workspace, target));
}
