// One file's merge, before any number in it or in other files is followed.
import { isArchiveName } from "../../aurora/formats/resource-types.ts";
import type { EngineId } from "../../core/engine.ts";
import { ModscryError } from "../../core/errors.ts";
import type { Clashes, MergeRules, Renumbering } from "../../core/merging/three-way.ts";
import type { Target } from "../../core/references/reference.ts";
import type { Workspace } from "../../core/workspace.ts";
import { type FileOptions, kindOf, type NamedBytes, resourceNameOf } from "../files/file-kind.ts";
import { factionDraft, isFactionFile } from "./draft-factions.ts";
import { recordDraft } from "./draft-record.ts";
import { tableDraft } from "./draft-table.ts";
import { talkDraft } from "./draft-talk.ts";
import { isText, textDraft } from "./draft-text.ts";
import { recordKindOf } from "./records.ts";

export interface MergeOptions extends FileOptions, Pick<MergeRules, "prefer" | "moveConflicts"> {
  /** What the game calls the file, where the copies' own names do not say: `appearance.2da`. */
  readonly name?: string | undefined;
  /** Matches an Infinity table's rows by position, as is done anyway for those known to be read so. */
  readonly byPosition?: boolean | undefined;
  /** Says that the game finds an Infinity table's rows by label, so that a row may get another position. */
  readonly byLabel?: boolean | undefined;
  /** For copies made from an older table than the base: a row or column that only some lack was not removed. */
  readonly keepMissing?: boolean | undefined;
  /** The game, and the module in which to look for what else holds a moved number. */
  readonly workspace?: Workspace | undefined;
}

export interface DraftOptions extends MergeOptions, MergeRules {
  readonly lowerCells?: "take" | "skip" | "ask" | undefined;
}

/** The first is ours. */
export type Sides = readonly [NamedBytes, ...NamedBytes[]];

/** The copies of one file. Without a base, all that they hold is new. */
export interface Copies {
  readonly base: NamedBytes | undefined;
  readonly sides: Sides;
}

/** The numbers that a file defines, and what each copy's become: the base's first. */
export interface Numbering extends Pick<Target, "kind" | "scope"> {
  /** What a reference adds to the number. */
  readonly offset: number;
  readonly copies: readonly Renumbering[];
  /** What is gone has no merged number. These give it one number in every copy, so that its shifting is no change. */
  readonly aliases?: readonly Renumbering[];
}

export interface Draft {
  readonly kind: "table" | "factions" | "talk" | "record" | "text";
  readonly engine?: EngineId;
  readonly numbering?: Numbering;
  /** In the form and layout of ours. */
  bytes(): Uint8Array;
}

/** All that the game may call the file. */
export function namesOf({ base, sides }: Copies, { name }: MergeOptions): string[] {
  return [name, base?.name, ...sides.map((side) => side.name)].flatMap((each) => (each ? resourceNameOf(each) : []));
}

export function draftOf(copies: Copies, options: DraftOptions, clashes: Clashes): Draft {
  const [ours] = copies.sides;
  const kind = kindOf(options.name && kindOf(ours) === "other" ? { ...ours, name: options.name } : ours);
  if (kind === "2da") return tableDraft(copies, options, clashes);
  if (kind === "tlk" || kind === "tlk-json") return talkDraft(copies, options, clashes);
  const record = recordKindOf(ours) ?? recordKindOf({ ...ours, name: options.name ?? "" });
  if (record?.engine === "aurora" && isFactionFile(ours)) return factionDraft(copies, options, clashes);
  if (record) return recordDraft(record, copies, options, clashes);
  if (kind === "other" && [copies.base ?? ours, ...copies.sides].every(isText)) return textDraft(copies, clashes);
  throw new ModscryError("unsupported", "This kind of file cannot be merged.", {
    file: ours.name,
    remedy: isArchiveName(ours.name) ? "Merge it with other archives or folders." : "Take one side's copy.",
  });
}
