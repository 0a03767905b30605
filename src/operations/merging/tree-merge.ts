// Merges trees of files: first the numbers, then each side's files brought to those numbers, then file by file.
import { sameBytes } from "../../core/bytes.ts";
import { attempt, ModscryError } from "../../core/errors.ts";
import { groupBy } from "../../core/maps.ts";
import { Clashes, type Conflict, type Preference } from "../../core/merging/three-way.ts";
import { extensionOf, parentOf, stemOf } from "../../core/paths.ts";
import { listed } from "../../core/words.ts";
import { diffLeniently } from "../files/diff.ts";
import { type NamedBytes, namedBytes } from "../files/file-kind.ts";
import { type Copies, type DraftOptions, draftOf, type Numbering } from "./draft.ts";
import { commentsDraft } from "./draft-record.ts";
import { isText, textDraft } from "./draft-text.ts";
import type { FileTree, TreeEntry } from "./entries.ts";
import { type Followed, Follower, type TreeFile } from "./follow.ts";
import { changedNames } from "./renames.ts";
import { copiesOf, type Drafted, definesNumbers, type Entry, settleNumbers } from "./settle.ts";
import { unfollowable } from "./users.ts";

export interface TreeOptions extends DraftOptions {
  /** Makes a warning of each number that cannot be followed, where it would be a conflict. */
  readonly leaveReferences?: boolean | undefined;
}

/** What became of one file. */
export interface Outcome {
  /** Undefined where it is removed. With a conflict left, it has the version that `lean` names. */
  readonly file: Pick<TreeFile, "name" | "read"> | undefined;
  readonly clashes: Clashes;
  /** Each tree's copy with the merged numbers, where it counts. */
  readonly copies: readonly (Followed | undefined)[];
}

export class TreeMerge {
  readonly entries: readonly TreeEntry[];
  readonly follower: Follower;
  readonly #options: TreeOptions;
  readonly #byResource: ReadonlyMap<string, readonly TreeEntry[]>;
  readonly #trees: readonly FileTree[];
  readonly #byPath: ReadonlyMap<string, readonly TreeEntry[]>;
  #numbered: ReadonlyMap<Entry, Drafted | ModscryError> | undefined;

  /** Until `settle` is called, each file is merged as if it stood alone. */
  constructor(trees: readonly FileTree[], entries: readonly TreeEntry[], options: TreeOptions, follower?: Follower) {
    this.#options = { ...options, isFollowed: true };
    this.entries = entries.map((entry) => this.#withGameCopy(entry));
    this.follower =
      follower ??
      new Follower(
        trees.map(({ files }) => files),
        options,
      );
    this.#trees = trees;
    this.#byPath = groupBy(this.entries, ({ path }) => path.toLowerCase());
    this.#byResource = groupBy(this.entries, ({ resource }) => resource);
  }

  settle(amend?: (numbering: Numbering, drafted: Drafted, entry: TreeEntry) => Numbering | undefined): this {
    const isMerged = ({ files, changers, resource }: TreeEntry): boolean =>
      changers.length > 0 &&
      changers.every((tree) => files[tree]) &&
      files.every((file) => !file || file.resource === resource) &&
      (!!files[0] || changers.length > 1);
    this.follower.names = changedNames(this.#trees, this.entries);
    const numbered = this.entries.filter((entry) => definesNumbers(entry) && isMerged(entry));
    this.#numbered = settleNumbers(numbered, this.follower, () => this.#options, amend);
    return this;
  }

  /** The same merge with the same numbers, in which the other version stands where a conflict is left. */
  leaning(lean: Preference): TreeMerge {
    const other = new TreeMerge([], this.entries, { ...this.#options, lean }, this.follower);
    other.#numbered = new Map();
    return other;
  }

  /** Whether any side that changed a file holds a number there that the merge changes or drops. */
  holdsChangedNumber(entry: TreeEntry): boolean {
    const { files, changers } = entry;
    // The base's copy shows a number that is gone, which a side may have kept for what has it now.
    return (
      [...changers, ...(changers.length > 1 ? [0] : [])].some((tree) => {
        const copy = files[tree] && this.follower.affects(tree) ? this.follower.follow(tree, files[tree]) : undefined;
        return [copy?.details, copy?.stuck, copy?.doubtful, copy?.lost].some((each) => each?.length);
      }) ||
      this.#heldLost(entry) ||
      this.#keptFactionId(entry)
    );
  }

  /** Whether the one side that changed a file started from a copy that holds what another side removed. */
  #heldLost({ files: [base], changers: [sole = 0, second] }: TreeEntry): boolean {
    return !!base && second === undefined && this.follower.loses(sole) && this.follower.follow(0, base).lost.length > 0;
  }

  /** Whether a side that left a file alone renumbered a faction in it, and so put a member in another. */
  #keptFactionId({ files, changers }: TreeEntry): boolean {
    const [[base], { follower }] = [files, this];
    return files.some(
      (file, tree) =>
        base &&
        file &&
        tree > 0 &&
        !changers.includes(tree) &&
        follower.hasOwnFactionIds(tree) &&
        !sameBytes(follower.follow(0, base).bytes, follower.follow(tree, file).bytes),
    );
  }

  /**
   * With `marksLost`, each number whose row or faction is gone has another value. A GIC is made to fit `area`, or else
   * the merged GIT.
   */
  outcomeOf(
    entry: TreeEntry,
    { marksLost = false, area }: { marksLost?: boolean; area?: NamedBytes | undefined } = {},
  ): Outcome {
    const { files, changers, resource } = entry;
    const clashes = new Clashes(this.#options);
    const ours = files.slice(1).find(Boolean);
    this.#checkName(entry, clashes);
    if (changers.length === 0) return { file: ours, clashes, copies: [] };
    const settled = this.#numbered?.get(entry);
    if (settled && !(settled instanceof ModscryError) && !marksLost) return this.#numberedOutcome(entry, settled);

    const writers = this.#writers(entry, clashes);
    const [sole, second] = writers;
    if (sole === undefined) return { file: undefined, clashes, copies: [] };
    const hasOneForm = extensionOf(files[sole]?.path ?? "") === extensionOf(ours?.path ?? "");
    const comments = this.#comments(entry, area);
    const keptId = this.#keptFactionId(entry);
    if (second === undefined && hasOneForm && !settled && !comments && !keptId && !this.#heldLost(entry)) {
      const copy = this.follower.follow(sole, files[sole] as TreeFile, marksLost);
      const file = copy.details.length > 0 ? held(copy) : files[sole];
      return { file, clashes, copies: files.map((_, tree) => (tree === sole ? copy : undefined)) };
    }
    // A copy that nobody changed stands for the base, unless its side let one of its numbers stand for something else.
    const original = files[0] && this.follower.follow(0, files[0], marksLost);
    const copies = files.map((file, tree) => {
      if (!file || tree === 0) return file && original;
      return writers.includes(tree) || keptId || original?.lost.length
        ? this.follower.follow(tree, file, marksLost)
        : original && { ...original, name: file.name };
    });
    const all = copiesOf(copies) as Copies;
    const bytes = comments?.(all, clashes) ?? mergedBytes(all, { ...this.#options, name: resource }, clashes);
    return {
      file: held({ name: all.sides[0].name, bytes }),
      clashes,
      copies: copies.map((copy, tree) => (tree === 0 || writers.includes(tree) ? copy : undefined)),
    };
  }

  /** The numbers in a file's outcome that are left wrong, as conflicts. */
  wrongReferences(entry: TreeEntry, { file, clashes, copies }: Outcome): Conflict[] {
    const sides = entry.changers.flatMap((tree) => copies[tree] ?? []);
    const [lostOfBase, lostOfSides] = [copies[0]?.lost ?? [], [...new Set(sides.flatMap(({ lost }) => lost))]];
    const lost = lostOfSides.length > 0 ? lostOfSides : lostOfBase;
    const marked =
      lost.length > 0 && clashes.left.length === 0 ? this.outcomeOf(entry, { marksLost: true }) : undefined;
    // The number of what is gone can equal one that a side chose in its place, and so hide that side's change.
    const hidesClash = !!marked?.clashes.left.length;
    const holdsLost =
      !hidesClash && file && marked?.file && diffLeniently(bytesOf(file), bytesOf(marked.file), this.#options);
    const namesakes = this.#byResource.get(entry.resource) ?? [];
    const settled = this.#numbered?.get(entry);
    const numbers = settled instanceof ModscryError ? [] : (settled?.draft.numbering?.copies ?? []);
    const isRenumbered = numbers.some((copy) => [...copy.values()].some((to) => to !== null));
    const messages = [
      ...sides.flatMap(({ stuck }) => stuck),
      ...unfollowable([entry.resource], clashes.moves),
      ...(hidesClash
        ? [
            `It held ${listed(lostOfBase.length > 0 ? lostOfBase : lost, { joiner: "or" })}, which is gone, and the sides chose different ones in its place.`,
          ]
        : []),
      ...(holdsLost
        ? [
            `It has come to use ${listed(lost, { joiner: "or" })}, which another side removed or replaced.${
              lost.some((each) => each.includes(":"))
                ? " Left as it is, that number will mean whatever now has it."
                : ""
            }`,
          ]
        : []),
      ...(isRenumbered && namesakes.length > 1
        ? [
            `Its numbers change, and ${listed(namesakes.map(({ path }) => path))} share its name, so it cannot be told which files use it.`,
          ]
        : []),
    ];
    return [...new Set(messages)].map((message) => ({ kind: "reference", versions: [], message }));
  }

  #checkName({ files, path, resource, kept }: TreeEntry, { left }: Clashes): void {
    const [base, ...sides] = files;
    const names = new Set(
      sides.flatMap((file) => (file && base && file.resource !== base.resource ? file.resource : [])),
    );
    const isTaken =
      names.size > 0 &&
      this.#byPath.get(path.toLowerCase())?.some((other) => other.files !== files && other.resource === resource);
    const areRivals = names.size > 1 && kept?.length !== 1;
    const advice = areRivals && kept ? ` Remove ${base?.resource} and one of them with git rm, and follow again.` : "";
    if (areRivals || isTaken)
      left.push({
        kind: "reference",
        versions: [],
        message: `${base?.resource} was renamed to ${listed([...names])}${isTaken ? ", which another side has given to another file" : " by different sides"}.${advice}`,
      });
  }

  /** Two sides that each brought in one of the game's tables both started from the game's copy. */
  #withGameCopy(entry: TreeEntry): TreeEntry {
    const { resource, files, changers, path } = entry;
    if (files[0] || changers.length < 2 || !resource.endsWith(".2da")) return entry;
    const copy = this.#options.workspace?.copies(resource).find(({ layer }) => layer.role === "game");
    if (!copy || copy.size() === null) return entry;
    const { name, bytes } = namedBytes(copy);
    return { ...entry, files: files.with(0, { name, path, resource, read: () => bytes }) };
  }

  #numberedOutcome({ files, changers }: TreeEntry, { draft, clashes, copies }: Drafted): Outcome {
    const [sole = 0, second] = changers;
    const isAsItWas = second === undefined && clashes.settled.length === 0 && copies[sole]?.details.length === 0;
    const file = isAsItWas
      ? files[sole]
      : held({ name: copies.slice(1).find(Boolean)?.name ?? "", bytes: draft.bytes() });
    return { file, clashes, copies };
  }

  /** The sides whose copies make the result. None where it is removed. */
  #writers({ files, changers }: TreeEntry, clashes: Clashes): number[] {
    const [base] = files;
    const writers = changers.filter((tree) => files[tree]);
    if (!base || writers.length === changers.length) return writers;
    const meant = writers.filter((tree) =>
      diffLeniently(bytesOf(base), bytesOf(files[tree] as TreeFile), this.#options),
    );
    if (meant.length === 0) return [];
    const rivals = changers.filter((tree) => !files[tree] || meant.includes(tree));
    const versions = meant.map((tree) => ({ side: files[tree]?.name ?? "", value: "changed" }));
    const message = `It was removed by one side, but changed in ${listed(versions.map(({ side }) => side))}.`;
    return files[clashes.choose(rivals, { kind: "removal", versions, message }, true) ?? 0] ? writers : [];
  }

  /** For a GIC whose area several sides changed: the merge that keeps it in step with the merged GIT. */
  #comments(
    entry: TreeEntry,
    given: NamedBytes | undefined,
  ): ((copies: Copies, clashes: Clashes) => Uint8Array | undefined) | undefined {
    const area = this.#numbered && this.sharedArea(entry);
    if (!area) return undefined;
    return (copies, clashes) => {
      const merged = given ? held(given) : this.outcomeOf(area).file;
      const areas = copiesOf(area.files.map((file, tree) => file && this.follower.follow(tree, file)));
      const bytes =
        merged && areas && attempt(() => commentsDraft(copies, areas, bytesOf(merged), this.#options, clashes));
      return bytes instanceof ModscryError ? undefined : bytes;
    };
  }

  /** The GIT beside a GIC, where several sides changed either. */
  sharedArea({ resource, path, files, changers }: TreeEntry): TreeEntry | undefined {
    const areas = (resource.endsWith(".gic") && this.#byResource.get(`${stemOf(resource)}.git`)) || [];
    const area = areas.length === 1 ? areas[0] : areas.find((each) => parentOf(each.path) === parentOf(path));
    if (!area || new Set([...area.changers, ...changers]).size < 2) return undefined;
    return area.files.every((file, tree) => !file === !files[tree]) ? area : undefined;
  }
}

export function bytesOf({ name, read }: Pick<TreeFile, "name" | "read">): NamedBytes {
  return { name, bytes: read() };
}

function held({ name, bytes }: NamedBytes): Pick<TreeFile, "name" | "read"> {
  return { name, read: () => bytes };
}

/** By meaning. Text that was no table or record to begin with goes by line, and anything else is taken whole. */
function mergedBytes(copies: Copies, options: DraftOptions, clashes: Clashes): Uint8Array {
  const { base, sides } = copies;
  const changed = sides.filter(({ bytes }) => !base || !sameBytes(base.bytes, bytes));
  const [first = sides[0]] = changed;
  const bytes = attempt(() =>
    sides.every((side) => sameBytes(side.bytes, first.bytes)) ? first.bytes : draftOf(copies, options, clashes).bytes(),
  );
  if (!(bytes instanceof ModscryError)) return bytes;
  const wasReadable =
    base && !(attempt(() => draftOf({ base, sides: [base] }, options, new Clashes({}))) instanceof ModscryError);
  if (!wasReadable && changed.every((side) => sameBytes(side.bytes, first.bytes))) return first.bytes;
  if (!wasReadable && [base ?? first, ...sides].every(isText)) return textDraft(copies, clashes).bytes();
  const versions = changed.map(({ name }) => ({ side: name, value: "changed" }));
  const message =
    bytes.code === "unsupported" ? "Several sides changed it, and it can only be taken whole." : bytes.message;
  return (clashes.choose(changed, { kind: "file", versions, message }, true) ?? first).bytes;
}
