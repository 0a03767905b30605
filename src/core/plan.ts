import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import { ModscryError } from "./errors.ts";
import { layerNameOf, locationOf, type Resource } from "./layer.ts";
import { cached } from "./maps.ts";

/** The new content of one resource or file. */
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
  readonly bytes: Uint8Array;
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

export function hashOf(chunks: Iterable<Uint8Array>): string {
  const hash = sha256.create();
  for (const chunk of chunks) hash.update(chunk);
  return bytesToHex(hash.digest());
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

/** One plan for two edits, where `second` was made from `workspace.with(first)`. */
export function chainPlans(first: Plan, second: Plan): Plan {
  const placeOf = (change: Change): string => `${change.file}\0${change.resource}`;
  const changes = new Map(first.changes.map((change) => [placeOf(change), change]));
  for (const change of second.changes) {
    const earlier = changes.get(placeOf(change));
    const details = [...(earlier?.details ?? []), ...change.details];
    changes.set(placeOf(change), { ...change, before: (earlier ?? change).before, details });
  }
  return {
    description: `${first.description} ${second.description}`.trim(),
    changes: [...changes.values()],
    warnings: [...new Set([...first.warnings, ...second.warnings])],
  };
}
