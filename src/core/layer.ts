import { withinLimit } from "./limits.ts";

/**
 * What a layer is to the engine.
 *
 * - `game`: the game's own files, as shipped.
 * - `override`: a folder or patch hak that the game reads, such as `override`.
 * - `module`, `hak`, `save`: those.
 * - `mod`: a WeiDU mod's folder, seen before installation.
 * - `loose`: any other folder, archive or file that was named.
 */
export type LayerRole = "game" | "override" | "module" | "hak" | "save" | "mod" | "loose";

export interface LayerInfo {
  /** Short, for people: `override`, `cep2_top.hak`. */
  readonly name: string;
  readonly role: LayerRole;
  /** The folder, archive, index or single file that it was opened from. */
  readonly path: string;
}

/** One place where the engine looks for resources. */
export interface Layer extends LayerInfo {
  /** Each name once, with its extension, in lower case. */
  names(extension?: string): Iterable<string>;
  /** This layer's copies of a name, the one in use first. */
  find(name: string): readonly Resource[];
  /** What is wrong with the container itself. May be slow: only `check` and `ls` ask. */
  problems(): Iterable<Notice>;
  /** True where an index file stands in for it, so that nothing in it can be read. */
  readonly isIndexed?: boolean;
  /** For an archive that can be edited: its index as it was read, by which a later change to it shows. */
  readonly indexBytes?: readonly Uint8Array[];
  /** For a mod that is shown as it will install: its files as they lie, with its installer. Edits belong there. */
  readonly shipped?: Layer;
  /** The files that a plan takes out of it, and that the disk still has. */
  readonly removedFiles?: readonly string[];
  /** Why it is not known what a name will hold, or whether it will come to exist, as a sentence. */
  whyUnknown?(name: string): string | undefined;
}

/** One copy of a resource. */
export interface Resource {
  /** With its extension, in lower case: `guard.utc`, also where the file is `Guard.UTC.json`. */
  readonly name: string;
  readonly layer: Layer;
  /** The file that holds the bytes. For an absent BIF, the path that the KEY gives. */
  readonly file: string;
  /** A file of its own, a file of its own in JSON form, or an entry of an archive. */
  readonly storage: "file" | "json" | "entry";
  /** More exact than the layer's name, where one layer spans several files: `data/default.bif`. */
  readonly container?: string | undefined;
  /** True for an installer's stub, which hides no other copy. */
  readonly isStub?: (() => boolean) | undefined;
  /** Set where an installer makes the bytes, so that `file` does not hold them and they cannot be edited. */
  readonly built?: Built | undefined;
  /** For a table that an index file stands in for: all that is known of it. */
  readonly outline?: TableOutline | undefined;
  /** Likewise: a file of its type, in UTF-8, with only the part that schemas read. */
  readonly excerpt?: Uint8Array | undefined;
  /** Likewise, for the game's own copy: its faults, which `check` does not hold against a copy made from it. */
  readonly knownFaults?: readonly string[] | undefined;
  /** Null where the resource exists but its BIF is absent. */
  size(): number | null;
  /** The bytes as stored, decompressed. A file of its own that is past `limit` is refused unread. */
  read(limit?: "parsedBytes"): Uint8Array;
}

export const NO_COPIES: readonly Resource[] = [];

/** How an installer makes a resource. */
export interface Built {
  /** The copy in a lower layer that it starts from, whose faults are not the installer's. */
  readonly base: Resource | undefined;
  /** Where to fix a word of the result in that line, or else the line, or else the whole. */
  placeOf(line: number | undefined, word?: string): { readonly file: string; readonly line?: number };
}

/** What references to a table are checked against. */
export interface TableOutline {
  readonly columns: readonly string[];
  readonly rowCount: number;
  /** Whether there is a row at this position that `isBlankRow` holds for. */
  isBlank(row: number): boolean;
}

/** Where an answer's data came from. */
export interface Source {
  readonly resource: string;
  readonly layer: string;
  readonly file: string;
  /** Doubts about the choice of copy, as sentences. */
  readonly notes?: readonly string[];
}

export type NoticeKind =
  | "assumed"
  | "found"
  | "missing-bif"
  | "bad-index"
  | "missing-hak"
  | "missing-talk-table"
  | "missing-custom-talk-table"
  | "unreadable"
  | "nameless-entry"
  | "repeated-name"
  | "long-name"
  | "past-2-gib"
  | "repeated-label"
  | "misread"
  | "left-out"
  | "interrupted-write";

/** Something that the user should hear of, which does not stop the job. */
export interface Notice {
  readonly kind: NoticeKind;
  readonly message: string;
  /** The command or option that `message` names. */
  readonly action?: string;
  readonly file?: string;
  readonly resource?: string;
}

export type Notify = (notice: Notice) => void;

/** Enough to say where something is: a resource, or an archive or index as a whole. */
export type ResourcePlace = Pick<Resource, "name" | "file" | "container"> & { readonly layer: LayerInfo };

/** The bytes of a resource that is to be parsed. One too large for that is refused unread. */
export function readAsData(resource: Resource): Uint8Array {
  if (resource.storage === "entry") withinLimit("parsedBytes", resource.size() ?? 0);
  const bytes = resource.read("parsedBytes");
  withinLimit("parsedBytes", bytes.length);
  return bytes;
}

/** Why it is not known what the game will get under a name. A finding that rests on it is at most a note. */
export function whyUnknown(layers: readonly Layer[], name: string): string | undefined {
  for (const layer of layers) {
    const why = layer.whyUnknown?.(name);
    if (why !== undefined || layer.find(name).length > 0) return why;
  }
  return undefined;
}

/** A folder that was named, but holds nothing that the game loads: the wrong one, or a mod that is still zipped. */
export function isBareFolder(layer: Layer): boolean {
  return (layer.role === "loose" || layer.role === "mod") && [...(layer.shipped ?? layer).names()].length === 0;
}

export function layerNameOf(resource: ResourcePlace): string {
  return resource.container ?? resource.layer.name;
}

/** For messages: `override/rndtreas.2da`, or `harbour.mod(guard.utc)`. */
export function locationOf({ file, name, storage }: Resource): string {
  return storage === "entry" ? `${file}(${name})` : file;
}
