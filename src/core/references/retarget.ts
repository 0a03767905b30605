import { attempt, describePlace, inFile, ModscryError } from "../errors.ts";
import { locationOf, type Resource } from "../layer.ts";
import { append } from "../maps.ts";
import { type Change, changeOf } from "../plan.ts";
import type { LinkEdit } from "../schema/format.ts";
import { WESTERN } from "../text.ts";
import { listed } from "../words.ts";
import type { Mention } from "./mentions.ts";
import { constantsReadBy, describeTarget, type Reference, type Target } from "./reference.ts";
import type { ReferenceIndex, Unreadable } from "./reference-index.ts";
import { placeOf } from "./shown.ts";

/** The key that a link is to have instead, or undefined to leave it. It may be asked more than once. */
export type NewKey = (link: Mention) => string | undefined;

type Stuck = Reference & { readonly isShared?: boolean };

/** What it takes to point some links elsewhere. */
export interface Retargeting {
  readonly changes: readonly Change[];
  /** The links that `changes` rewrites. */
  readonly followed: readonly Reference[];
  /** Doubtful links, which are left alone. */
  readonly doubtful: readonly Reference[];
  /** Certain links that cannot be rewritten. */
  readonly stuck: readonly Stuck[];
  readonly unreadable: readonly Unreadable[];
}

/** A line of a plan for one link. */
export type DescribeEdit = (reference: Reference, key: string) => string;

export interface RetargetOptions {
  readonly describe?: DescribeEdit;
  /** Picks among the links by where they lie. */
  readonly isMeant?: (reference: Reference) => boolean;
  /** All that `newKey` changes. The files that cannot hold one of these are only made sure to be readable. */
  readonly targets?: readonly Target[];
}

interface Edit extends LinkEdit {
  readonly reference: Reference;
}

/**
 * Rewrites every certain link that `newKey` has another key for. All keys change at once, so two may swap.
 * It reads every one of `resources`; `requireFollowed` then refuses a result that would leave a link wrong.
 */
export function retarget(
  index: ReferenceIndex,
  newKey: NewKey,
  resources: readonly Resource[] = index.ownResources(),
  { describe = describeEdit, isMeant = () => true, targets }: RetargetOptions = {},
): Retargeting {
  const editable = new Set(resources.filter(({ layer }) => layer.role !== "game"));
  const [certain, stuck]: [Reference[], Stuck[]] = [[], []];
  const byFile = new Map<Resource, Edit[]>();
  const records = new Map<Resource, Change | ModscryError>();
  const add = (reference: Reference): void => {
    const { from, spelledIn, isDerived } = reference;
    const file = spelledIn ? index.workspace.find(spelledIn.resource) : from;
    const link = spelledIn ? { ...reference, range: spelledIn.range } : reference;
    certain.push(reference);
    const misfits = reference.keepsLength && newKey(reference)?.length !== reference.to.key.length;
    if (!file || misfits || !editable.has(file) || !index.formatOf(file.name)?.rewrite || (isDerived && !spelledIn))
      stuck.push(reference);
    else append(byFile, file, { link, key: newKey(reference) as string, reference });
  };
  const { references, unreadable } = index.search(resources, (link) => (newKey(link) ?? link.to.key) !== link.to.key, {
    mayHold: targets && index.readableSearch(targets),
    onFound(from, found) {
      for (const reference of found) if (reference.certain && isMeant(reference)) add(reference);
      // A script must wait for those that read its constants. A record need not, and so is parsed only once.
      const edits = index.formatOf(from.name)?.record && byFile.get(from);
      if (edits)
        records.set(
          from,
          attempt(() => rewritten(index, from, edits, describe)),
        );
    },
  });
  if (unreadable.length === 0) for (const reader of otherReaders(index, byFile, newKey, resources)) stuck.push(reader);
  const changes = [...byFile].map(([file, edits]) => {
    const change = records.get(file) ?? rewritten(index, file, edits, describe);
    if (change instanceof ModscryError) throw change;
    return change;
  });
  const isRewritten = constantsReadBy(certain);
  return {
    changes,
    followed: [...byFile.values()].flatMap((edits) => edits.map(({ reference }) => reference)),
    doubtful: references.filter((each) => !each.certain && !isRewritten(each)),
    stuck,
    unreadable,
  };
}

/** Refuses where a link would be left wrong, or where a file that may hold one cannot be read. */
export function requireFollowed({ stuck, unreadable }: Pick<Retargeting, "stuck" | "unreadable">): void {
  requireReadable(unreadable);
  if (stuck.length === 0) return;
  const places = stuck.map((each) => `${describePlace(placeOf(each))} (${whyStuck(each)})`);
  const problem = `These cannot be changed to follow, so nothing was changed: ${listed([...new Set(places)], { most: 8 })}.`;
  throw new ModscryError("refused", problem, { remedy: "Change them by hand first." });
}

function whyStuck({ to, isShared, spelledIn, isDerived, keepsLength }: Stuck): string {
  if (isShared && to.kind === "name")
    return "it reads the same constant, and what for is not known; if for this very thing, change the constant by hand";
  if (isShared) return "it reads the same constant for something else; give it one of its own";
  if (spelledIn) return `its constant is in ${spelledIn.resource}, which cannot be edited`;
  if (keepsLength && !isDerived) return `only a name of ${to.key.length} characters fits there`;
  return isDerived
    ? `${describeTarget(to)} is not written there as it is, but joined from pieces, cut short or worked out`
    : "this kind of file cannot be rewritten";
}

export function requireReadable([first, ...others]: readonly Unreadable[]): void {
  if (!first) return;
  const rest = listed(others.map(describeUnreadable), { most: 5 });
  throw new ModscryError("refused", `${first.problem} It may hold a reference, so the job cannot be done safely.`, {
    file: describeUnreadable(first),
    line: first.line,
    path: first.path,
    remedy: first.remedy ?? `Fix it or take it out${rest && `, and likewise ${rest}`}.`,
  });
}

export function describeUnreadable({ resource, file }: Pick<Unreadable, "resource" | "file">): string {
  return file.toLowerCase().includes(resource) ? file : `${file}(${resource})`;
}

function rewritten(index: ReferenceIndex, file: Resource, edits: readonly Edit[], describe: DescribeEdit): Change {
  return inFile(locationOf(file), () => {
    const [{ workspace }, format] = [index, index.formatOf(file.name)];
    const before = workspace.readAsData(file);
    const tree = format?.record && workspace.parsedFrom(before, format.record.parse);
    const after = format?.rewrite?.(before, edits, workspace.encoding ?? WESTERN, tree) ?? before;
    return changeOf(file, before, after, [...new Set(edits.map(({ reference, key }) => describe(reference, key)))]);
  });
}

/** One constant may name a blueprint here and a tag there. Changing it for one would break the other. */
function otherReaders(
  index: ReferenceIndex,
  edits: ReadonlyMap<Resource, readonly Edit[]>,
  newKey: NewKey,
  resources: readonly Resource[],
): Stuck[] {
  const spellings = [...edits].flatMap(([{ name }, inFile]) =>
    inFile.flatMap(({ link: { range, path } }) => (range && !path ? [{ resource: name, start: range.start }] : [])),
  );
  const readers = spellings.length === 0 ? [] : resources.filter(({ name }) => index.formatOf(name)?.readersOf);
  return readers.flatMap((from) =>
    index
      .readersIn(from, spellings)
      .filter((link) => !link.certain || newKey(link) === undefined)
      .map((link) => ({ ...link, from, isShared: true })),
  );
}

function describeEdit(reference: Reference, key: string): string {
  const { line, path } = placeOf(reference);
  const place = reference.spelledIn ? `a constant that ${reference.from.name} uses` : describePlace({ line, path });
  return `${place}: ${reference.to.key} → ${key}`;
}
