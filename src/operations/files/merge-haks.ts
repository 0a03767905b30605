import { attempt, ModscryError } from "../../core/errors.ts";
import { layerNameOf, locationOf, type Notice, type Resource } from "../../core/layer.ts";
import { groupBy } from "../../core/maps.ts";
import { namesOf, type Reference } from "../../core/references/reference.ts";
import type { Workspace } from "../../core/workspace.ts";
import { Follower, type TreeFile } from "../merging/follow.ts";
import { type Drafted, settleNumbers } from "../merging/settle.ts";
import { unfollowable } from "../merging/users.ts";
import { indexOf } from "../references/rules.ts";
import { type Merge, type MergeOptions, reportOn } from "./merge.ts";

export interface HakMergeOptions extends Pick<MergeOptions, "prefer" | "moveConflicts"> {
  /** Whether a lower hak's cells replace the game's. Without it or `prefer`, each is a conflict. */
  readonly lowerCells?: "take" | "skip" | undefined;
  /** Lets a row move although its number is part of models' names. */
  readonly leaveReferences?: boolean | undefined;
}

export interface HakTable {
  readonly name: string;
  /** From the top down. The first is ours. */
  readonly haks: readonly string[];
  /** Where the game's copy is; null where it has none. */
  readonly base: string | null;
  /** Null where a copy could not be read. */
  readonly merge: Merge | null;
  readonly problem?: string;
  /** Set for one hak's own file that holds a moved row. `merge.bytes` is its corrected copy, if it can be corrected. */
  readonly isCorrected?: true;
}

/**
 * Merges each table that several of a module's haks hold, against the game's own. A hak is often older than
 * the game, so a row or column that it lacks is kept. After the tables come the files that must follow a moved row.
 *
 * @example
 * mergeHaks(workspace, { moveConflicts: true }).map(({ name }) => name) // ["appearance.2da", "placeables.2da"]
 */
export function mergeHaks(workspace: Workspace, options: HakMergeOptions = {}): HakTable[] {
  workspace.requireEngine("aurora", "A hak");
  const isHakLost = ({ kind, file = "" }: Notice): boolean =>
    kind === "missing-hak" || (kind === "unreadable" && /\.hak$/i.test(file));
  if (workspace.notices.some(isHakLost))
    throw new ModscryError("not-found", "A hak is missing or unreadable, so the merged tables would hide its rows.", {
      remedy: "Name each hak, or your user folder, with --in.",
    });
  const haks = workspace.layers.filter((layer) => layer.role === "hak");
  if (haks.length === 0)
    throw new ModscryError("not-found", "There are no haks to merge.", {
      remedy: "Name a module, or its haks, with --in.",
    });
  if (!workspace.hasGameIndex)
    throw new ModscryError("not-found", "The game's own tables are needed, to tell what each hak changed.", {
      remedy: "Add the game's folder with --in.",
    });

  const lowerCells =
    options.lowerCells ?? ({ ours: "skip", theirs: "take", ask: "ask" } as const)[options.prefer ?? "ask"];
  const fileOf = (copy: Resource): TreeFile => ({
    name: copy.layer.role === "hak" ? copy.layer.name : locationOf(copy),
    path: copy.name,
    resource: copy.name,
    read: () => workspace.read(copy),
  });
  const held = haks.map((hak) => [...hak.names()].flatMap((name) => hak.find(name).slice(0, 1)));
  const shared = [...groupBy(held.flat(), ({ name }) => name)].filter(
    ([name, { length }]) => name.endsWith(".2da") && length > 1,
  );
  const entries = shared
    .map(([name]) => name)
    .sort()
    .map((resource) => {
      const copies = [baseOf(workspace, resource), ...haks.map((hak) => hak.find(resource)[0])];
      return { resource, copies, files: copies.map((copy) => copy && fileOf(copy)) };
    });
  const rules = {
    ...options,
    lowerCells,
    encoding: workspace.encoding,
    game: workspace.game.id,
    keepMissing: true,
    workspace,
  };
  const follower = new Follower([[], ...held.map((copies) => copies.map(fileOf))], rules);
  // Only a hak's own new rows move. It is otherwise read against the game's numbers, as it is today.
  const results = settleNumbers(
    entries,
    follower,
    ({ resource }) => ({ ...rules, keeper: keeperOf(workspace, resource) }),
    (numbering, { clashes: { left, moves } }, { files, resource }) => {
      for (const message of options.leaveReferences ? [] : unfollowable([resource], moves))
        left.push({ kind: "reference", versions: [], message });
      const movesOf = (file: TreeFile | undefined) =>
        moves.filter(({ side }) => side === file?.name && left.length === 0);
      return { ...numbering, copies: files.map((file) => new Map(movesOf(file).map(({ from, to }) => [from, to]))) };
    },
  );

  const tables = entries.map((entry): HakTable => {
    const [
      {
        resource: name,
        copies: [base, ...copies],
      },
      result,
    ] = [entry, results.get(entry) as Drafted | ModscryError];
    const about = {
      name,
      haks: copies.flatMap((copy) => copy?.layer.name ?? []),
      base: base ? layerNameOf(base) : null,
    };
    const isLeft = ({ layer }: Resource): boolean => !about.haks.includes(layer.name);
    const merge = result instanceof ModscryError ? result : attempt(() => reportOn(result, [name], rules, isLeft));
    return merge instanceof ModscryError ? { ...about, merge: null, problem: merge.message } : { ...about, merge };
  });
  const corrected = held.flatMap((copies, at) =>
    follower.numberings.some((numbering) => numbering.copies[at + 1]?.size)
      ? copies.flatMap((copy) => correctedCopy(copy, at))
      : [],
  );
  return [...tables, ...corrected];

  function correctedCopy(copy: Resource, hak: number): HakTable | [] {
    const { name, layer } = copy;
    const isHidden = haks.slice(0, hak).some((higher) => higher.find(name).length > 0);
    if (isHidden || !indexOf(workspace).formatOf(name) || tables.some((table) => table.name === name)) return [];
    const { bytes, details, stuck, doubtful } = follower.follow(hak + 1, { ...fileOf(copy), name: locationOf(copy) });
    if (details.length + stuck.length + doubtful.length === 0) return [];
    const merge: Merge = {
      kind: name.endsWith(".2da") ? "table" : name.endsWith(".nss") ? "text" : "record",
      bytes: details.length > 0 ? bytes : null,
      ...{ conflicts: [], settled: [], moves: [] },
      followed: details.length > 0 ? [{ file: locationOf(copy), details }] : [],
      warnings: [
        ...stuck,
        ...doubtful,
        ...(name.endsWith(".nss") && details.length > 0 ? ["Compile this script again."] : []),
      ],
    };
    return { name, haks: [layer.name], base: null, merge, isCorrected: true };
  }
}

/**
 * Of the haks that claim a row, the one that keeps it. A number that the module holds keeps the meaning that it has
 * today, the highest hak's. Otherwise the hak whose blueprints the module uses keeps it.
 */
function keeperOf(workspace: Workspace, table: string): (row: number, haks: readonly string[]) => string | undefined {
  let holders: Map<number, Reference[]> | undefined;
  let used: Set<string> | undefined;
  return (row, haks) => {
    const index = indexOf(workspace);
    const others = index.ownResources().filter(({ name }) => name !== table);
    holders ??= groupBy(
      index.search(others, ({ to }) => to.kind === "row" && `${to.scope}.2da` === table).references,
      ({ to }) => Number(to.key),
    );
    const own = (holders.get(row) ?? []).map(({ from }) => from);
    if (own.some(({ layer }) => layer.find(table).length === 0 || layer.role !== "hak")) return undefined;
    used ??= new Set(
      index
        .search(
          others.filter(({ layer }) => layer.role !== "hak"),
          ({ to, role }) => to.kind === "resource" && role !== "lists",
        )
        .references.flatMap(({ to }) => namesOf(to)),
    );
    return haks.find((hak) => own.some(({ layer, name }) => layer.name === hak && used?.has(name)));
  };
}

/** Where the game's BIF is absent, a loose copy can stand in. */
function baseOf(workspace: Workspace, name: string): Resource | undefined {
  const inRole = (role: string) => workspace.copies(name).find((copy) => copy.layer.role === role);
  const own = inRole("game");
  return own?.size() === null ? (inRole("loose") ?? own) : own;
}
