import { ModscryError } from "./errors.ts";
import { layerNameOf, locationOf, type Resource } from "./layer.ts";
import { cached } from "./maps.ts";
import { baseName, extensionOf, joinPath, parentOf, stemOf } from "./paths.ts";
import { hashOf } from "./sha256.ts";

/** The new content of one resource or file, or its removal. A plan has at most one for each. */
export interface Change {
  readonly resource: string;
  readonly layer: string;
  /** The file to write: the resource's own, or the archive that holds it. */
  readonly file: string;
  /** Whether `file` is an archive, of which only the entry `resource` changes. It is made if it does not exist. */
  readonly inArchive: boolean;
  /** The SHA-256 that the old bytes had; null for something new. */
  readonly before: string | null;
  /** The SHA-256 that the archive's index had. */
  readonly indexBefore?: string;
  /** Empty where it is removed. */
  readonly bytes: Uint8Array;
  readonly removed?: true;
  /** What it was called, whose place in the archive or whose file mode it takes. Another change removes that name. */
  readonly renamedFrom?: { readonly resource: string; readonly file: string };
  /** What changes, a line each: the object, its old value and its new one. */
  readonly details: readonly string[];
}

/** An edit that has not happened yet. `workspace.with` shows its effect, and `apply` writes it. */
export interface Plan {
  /** One sentence: `Remove the faction Rats.` */
  readonly description: string;
  readonly changes: readonly Change[];
  /** What the user should know before writing. */
  readonly warnings: readonly string[];
}

const indexHashes = new WeakMap<readonly Uint8Array[], string>();

/** Once for each archive, however many of its entries change. */
function indexHash(index: readonly Uint8Array[]): string {
  return cached(indexHashes, index, () => hashOf(index));
}

/** Replaces a resource where it lies. `before` must be the very bytes that `bytes` was made from. */
export function changeOf(
  resource: Resource,
  before: Uint8Array,
  bytes: Uint8Array,
  details: readonly string[],
): Change {
  if (resource.layer.role === "game")
    throw new ModscryError("refused", "This is one of the game's own files, which modscry never changes.", {
      file: locationOf(resource),
      remedy: "Put a copy in your module or mod, and edit that.",
    });
  if (resource.built)
    throw new ModscryError("refused", "An installer makes this as it runs, so there is no file to change.", {
      file: locationOf(resource),
      remedy: "Change the installer, or the file that it copies.",
    });
  const { indexBytes } = resource.layer;
  return {
    resource: resource.name,
    layer: layerNameOf(resource),
    file: resource.file,
    inArchive: resource.storage === "entry",
    before: hashOf([before]),
    ...(indexBytes && { indexBefore: indexHash(indexBytes) }),
    bytes,
    details,
  };
}

/** Adds a resource. Applying it is refused if there is one in that place by then. */
export function creationOf(
  { resource, layer, file, inArchive }: Pick<Change, "resource" | "layer" | "file" | "inArchive">,
  bytes: Uint8Array,
  details: readonly string[],
): Change {
  return { resource, layer, file, inArchive, before: null, bytes, details };
}

/** Removes a resource's file, or every entry of its name in its archive. */
export function removalOf(resource: Resource, before: Uint8Array, details: readonly string[]): Change {
  return { ...changeOf(resource, before, new Uint8Array(), details), removed: true };
}

/** Gives a resource a new name, such as `sentry.utc`, where it lies. */
export function renameOf(
  resource: Resource,
  before: Uint8Array,
  newName: string,
  bytes: Uint8Array,
  details: readonly string[],
): [removal: Change, creation: Change] {
  const [removal, name] = [removalOf(resource, before, []), newName.toLowerCase()];
  if (/[\\/:*?"<>|\p{Cc}]/u.test(name))
    throw new ModscryError("usage", `No file can be called "${newName}".`, { remedy: "Use letters, digits and _." });
  const file = removal.inArchive ? resource.file : renamedFile(resource, name);
  const renamedFrom = { resource: resource.name, file: resource.file };
  return [removal, { ...creationOf({ ...removal, resource: name, file }, bytes, details), renamedFrom }];
}

/** `SW1H01.ITM` stays in capitals, and `guard.utc.json` stays JSON. */
function renamedFile({ name: oldName, file }: Resource, name: string): string {
  const keptFrom = extensionOf(name) === extensionOf(oldName) ? stemOf : (whole: string): string => whole;
  const [old, { length }] = [baseName(file), keptFrom(oldName)];
  return joinPath(parentOf(file), inCaseOf(old.slice(0, length), keptFrom(name)) + old.slice(length));
}

/** A lower-case name, written as the one that it replaces was: in capitals, or with a capital first. */
export function inCaseOf(old: string, name: string): string {
  const isInCapitals = /[A-Z]/.test(old) && !/[a-z]/.test(old);
  if (!isInCapitals && !/^[A-Z]/.test(old)) return name;
  return name.replace(isInCapitals ? /[a-z]/g : /^[a-z]/, (letter) => letter.toUpperCase());
}

/** The same for two changes to one thing. */
export function placeOf({ file, resource }: Pick<Change, "file" | "resource">): string {
  return `${file}\0${resource}`;
}

export function nameTaken({ resource, file }: Change): ModscryError {
  const remedy = "Choose another name.";
  return new ModscryError("refused", `There is a ${resource} already, so nothing was written.`, { file, remedy });
}

/** One plan for two edits, where `second` was made from `workspace.with(first)`. */
export function chainPlans(first: Plan, second: Plan): Plan {
  const firstChanges = new Map(first.changes.map((change) => [placeOf(change), change]));
  const renamedAway = new Set(first.changes.map(({ renamedFrom }) => renamedFrom && placeOf(renamedFrom)));
  const originOf = (place: NonNullable<Change["renamedFrom"]>): Change["renamedFrom"] => {
    const earlier = firstChanges.get(placeOf(place));
    const isNew = earlier?.before === null || renamedAway.has(placeOf(place));
    return earlier?.renamedFrom ?? (isNew ? undefined : place);
  };
  const changes = new Map(firstChanges);
  for (const { renamedFrom, ...change } of second.changes) {
    const [place, earlier] = [placeOf(change), firstChanges.get(placeOf(change))];
    if (renamedFrom && earlier && !earlier.removed) throw nameTaken(change);
    const { before } = earlier ?? change;
    const origin = renamedFrom ? originOf(renamedFrom) : change.removed ? undefined : earlier?.renamedFrom;
    const details = [...(earlier?.details ?? []), ...change.details];
    const isRenamed = origin && placeOf(origin) !== place;
    if (change.removed && before === null) changes.delete(place);
    else changes.set(place, { ...change, before, details, ...(isRenamed && { renamedFrom: origin }) });
  }
  return {
    description: `${first.description} ${second.description}`.trim(),
    changes: [...changes.values()],
    warnings: [...new Set([...first.warnings, ...second.warnings])],
  };
}
