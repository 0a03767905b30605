// What `parts` answers.
import type { Caveats } from "../../core/caveats.ts";
import type { GameId } from "../../core/engine.ts";
import type { Source } from "../../core/layer.ts";
import type { Colours } from "./colours.ts";
import type { PartState } from "./look-up.ts";
import type { Body } from "./names.ts";

/** One file that the engine asks for. */
export interface Tried {
  readonly name: string;
  readonly found: boolean;
  /** Why it asks: `fallback phenotype 2`. */
  readonly step: string;
}

/** What the engine loads for one slot of a body. */
export interface LoadedPart {
  /** `chest`, `bicepl` and so on; also `skeleton`, `robe`, `cloak`, `helmet`, and `model` for a one-piece creature. */
  readonly part: string;
  readonly number: number | null;
  /** What chose the number; null for a skeleton, and for a part that was asked for by name. */
  readonly chosenBy: "body" | "armour" | "cloak" | "helmet" | null;
  /** The skeleton's node that it hangs from; null for the root. */
  readonly node: string | null;
  readonly state: PartState;
  readonly model: string | null;
  readonly texture: string | null;
  readonly modelSource: Source | null;
  readonly textureSource: Source | null;
  /** Presumed from the part's name where `isRead` is false. */
  readonly isSkinmesh: boolean;
  /** Whether the model's own bytes were read. */
  readonly isRead: boolean;
  /** Models, then textures, in the engine's order and as far as it goes. */
  readonly tried: readonly Tried[];
  /** What the player will see go wrong, as sentences. */
  readonly problems: readonly string[];
  /** What is worth knowing and no fault: an overruled bitmap, a difference between the editions. */
  readonly notes: readonly string[];
  /** The colours of its PLT layers, where a creature gives them. */
  readonly colours: Colours;
}

/** What a part's name or a whole creature loads. */
export interface Parts extends Pick<Caveats, "doubts"> {
  readonly game: GameId;
  /** False where the game's own files were not loaded, so that what is missing here may yet exist. */
  readonly hasGameIndex: boolean;
  /** True where a hak of the module was not found, with the same result. */
  readonly lacksHaks: boolean;
  /** The part's name, the creature's file, or `AREA/TAG`. */
  readonly name: string;
  /** Null for a part's name. */
  readonly creature: {
    readonly name: string | null;
    readonly appearance: number;
    readonly appearanceLabel: string | null;
    /** As stored, which `body` overrules when another was asked for. */
    readonly phenotype: number;
    /** The names of its items. */
    readonly wears: Readonly<Partial<Record<"armour" | "cloak" | "helmet", string>>>;
    /** Which of those three it wears too, but were not loaded. Their parts are not in the answer. */
    readonly unseen: readonly string[];
  } | null;
  /** Null for a helmet, and for a creature that is not made of parts. */
  readonly body:
    | (Body & { readonly skeleton: string; readonly description: string; readonly label: string | null })
    | null;
  readonly parts: readonly LoadedPart[];
  /** Slots that have a number, but are not drawn. */
  readonly hidden: readonly { readonly part: string; readonly by: "robe" | "cloak" | "helmet" }[];
  /** Faults of the whole body. */
  readonly problems: readonly string[];
  readonly sources: readonly Source[];
}
