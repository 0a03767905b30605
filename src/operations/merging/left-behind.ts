// The objects that keep their ids while one commit renumbers the factions.
import { parseFactions } from "../../aurora/factions/loaded.ts";
import { listed } from "../../core/words.ts";
import { diffLeniently } from "../files/diff.ts";
import { encodingOf, type NamedBytes } from "../files/file-kind.ts";
import type { FileTree } from "./entries.ts";
import {
  detailsOf,
  type FilesNow,
  fileNow,
  followerTo,
  RepairList,
  type Repairs,
  withChange,
} from "./later-changes.ts";
import { bytesOf, type TreeOptions } from "./tree-merge.ts";

export interface LeftBehindOptions extends TreeOptions {
  /** Says that every object which kept its id belongs in the faction that had it before. */
  readonly renumber?: boolean | undefined;
  /** The factions came from a stash or a patch, which may be older than some objects. */
  readonly isBrought?: boolean;
  /** The commit is made, so a doubt can stop nothing. */
  readonly isCommitted?: boolean;
  /** The paths whose changes are kept out of the commit. */
  readonly unstaged?: ReadonlySet<string>;
}

/**
 * Such an object was either forgotten, or put in the faction that has its id now. It is changed only where the second
 * cannot be, and passed only where the same change renumbered the other members.
 */
export function leftBehind(then: FileTree, now: FilesNow, options: LeftBehindOptions): Repairs {
  const repairs = new RepairList();
  const [table, second] = then.files.filter(({ resource }) => resource === "repute.fac");
  const tableNow = table && !second && fileNow(now, table.path);
  if (!tableNow) return repairs;
  const follower = followerTo(now, then, [table], options);
  if (!follower.numberings.some(({ copies }) => [...(copies[0]?.values() ?? [])].some((to) => to !== null)))
    return repairs;
  const changesIn = (one: NamedBytes, other: NamedBytes) => {
    const difference = diffLeniently(one, other, options);
    return difference?.kind === "gff" ? difference.fields : [];
  };
  const renumbered = new Set<number>();
  const keepers = then.files.flatMap((old) => {
    const followed = /\.(git|ut[cdept])$/.test(old.resource) && follower.follow(0, old);
    const file = followed && followed.details.length > 0 && fileNow(now, old.path);
    if (!file) return [];
    const original = bytesOf(old);
    const made = new Set(changesIn(original, file).map(({ path, after }) => `${path} ${after}`));
    for (const { path, before, after } of changesIn(original, followed))
      if (made.has(`${path} ${after}`)) renumbered.add(Number(before));
    const bytes = withChange(file, original, followed, options);
    if (bytes instanceof Uint8Array) {
      const ids = new Set(changesIn(file, { ...file, bytes }).map(({ before }) => Number(before)));
      return ids.size > 0 ? { file, bytes, ids: [...ids] } : [];
    }
    repairs.add(file, bytes, []);
    return [];
  });

  const [before, after] = [
    parseFactions(table.read(), encodingOf(options)),
    parseFactions(tableNow.bytes, encodingOf(options)),
  ];
  const kept = new Set(keepers.flatMap(({ ids }) => ids));
  const isFaction = (id: number): boolean => id < after.table.factions.length;
  const areAllFactions = [...kept].every(isFaction);
  const isForgotten = options.renumber || (!areAllFactions && renumbered.size === 0);
  const isMeant = areAllFactions && renumbered.size >= kept.size && !options.isBrought;
  for (const { file, bytes, ids } of keepers) {
    const meanings = ids.map(
      (id) => `${id}, which was ${before.name(id)} and is now ${isFaction(id) ? after.name(id) : "no faction"}`,
    );
    const fact = `It keeps the faction id ${listed(meanings)}.`;
    const stop = (advice: string): void =>
      repairs.add(file, [{ kind: "reference", row: ids[0] ?? 0, versions: [], message: `${fact} ${advice}` }], []);
    if (options.unstaged?.has(file.name)) stop("Its own changes are not staged: git add it.");
    else if (isForgotten || (!isMeant && !ids.some(isFaction)))
      repairs.add(file, bytes, detailsOf(file, bytes, options));
    else if (isMeant) repairs.warn(file, `${fact} That is taken as meant, since other members were renumbered.`);
    else {
      const doubt =
        "It cannot be told whether that is meant. If it is, nothing needs changing. Only if it is not, run modscry git follow --renumber --write.";
      if (options.isCommitted || options.leaveReferences) repairs.warn(file, `${fact} ${doubt}`);
      else stop(doubt);
    }
  }
  return repairs;
}
