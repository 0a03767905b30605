// How the engine names the models of a body: p, gender, race, phenotype, then the part and its number.
import { ModscryError } from "../../core/errors.ts";
import { didYouMean, listed } from "../../core/words.ts";

/** A gender, race and phenotype, which share one skeleton. */
export interface Body {
  readonly gender: "m" | "f";
  /** The letter in the RACE column of appearance.2da: `h` for humans and half-elves. */
  readonly race: string;
  readonly phenotype: number;
}

/** One numbered part, whatever the body: chest 17. The skeleton has no number. */
export interface Piece {
  readonly part: string;
  readonly number: number | null;
}

/** The slots of capart.2da, and the head: the skeleton's node, and how the fields of creatures and armour end. */
// biome-ignore format: a table
export const SLOTS: readonly { readonly part: string; readonly node: string; readonly field: string }[] = ([
  ["head", "head_g", "Head"], ["neck", "neck_g", "Neck"], ["chest", "torso_g", "Torso"], ["belt", "belt_g", "Belt"],
  ["pelvis", "pelvis_g", "Pelvis"], ["shol", "lshoulder_g", "LShoul"], ["shor", "rshoulder_g", "RShoul"],
  ["bicepl", "lbicep_g", "LBicep"], ["bicepr", "rbicep_g", "RBicep"], ["forel", "lforearm_g", "LFArm"],
  ["forer", "rforearm_g", "RFArm"], ["handl", "lhand_g", "LHand"], ["handr", "rhand_g", "RHand"],
  ["legl", "lthigh_g", "LThigh"], ["legr", "rthigh_g", "RThigh"], ["shinl", "lshin_g", "LShin"],
  ["shinr", "rshin_g", "RShin"], ["footl", "lfoot_g", "LFoot"], ["footr", "rfoot_g", "RFoot"],
] as const).map(([part, node, field]) => ({ part, node, field }));

export const SKELETON: Piece = { part: "skeleton", number: null };
export const PARTS: readonly string[] = [...SLOTS.map(({ part }) => part), "robe", "cloak"];
export const LONGEST_NAME = 16;

// biome-ignore format: a table
const RACES: Readonly<Record<string, string>> = {
  a: "halfling", d: "dwarf", e: "elf", g: "gnome", h: "human", o: "half-orc",
};

const MODEL_NAME = new RegExp(
  `^p([mf])([a-z]+)(0|[1-9]\\d{0,4})(?:_(${PARTS.join("|").replace("cloak", "cloak_")})(\\d{3}))?$`,
);

export function threeDigits(number: number): string {
  return String(number).padStart(3, "0");
}

/** `chest017`, `cloak_004`, `skeleton`. */
export function pieceName({ part, number }: Piece): string {
  return number === null ? part : `${part}${part === "cloak" ? "_" : ""}${threeDigits(number)}`;
}

/** `pfo2_chest017`, or `pfo2` for the skeleton. */
export function modelName({ gender, race, phenotype }: Body, piece: Piece = SKELETON): string {
  return `p${gender}${race}${phenotype}${piece.number === null ? "" : `_${pieceName(piece)}`}`;
}

/** What a lower-case name without its extension stands for, if the engine would ever ask for it. */
export function readModelName(name: string): { body: Body; piece: Piece } | undefined {
  const [, gender, race, phenotype, part, number] = MODEL_NAME.exec(name) ?? [];
  if (race === undefined) return undefined;
  return {
    body: { gender: gender === "f" ? "f" : "m", race, phenotype: Number(phenotype) },
    piece: part === undefined ? SKELETON : { part: part.replace("_", ""), number: Number(number) },
  };
}

/** `female half-orc`. */
export function describeBody({ gender, race }: Omit<Body, "phenotype">): string {
  return `${gender === "f" ? "female" : "male"} ${RACES[race] ?? `of race "${race}"`}`;
}

/** The toolset's words for the slots, where files have others. */
// biome-ignore format: a table
const TOOLSET_WORDS = new Map(Object.entries({
  torso: "chest", thigh: "leg", legs: "leg", forearm: "fore", shoulder: "sho",
}));

/** A slot's word in file names: `chest` for `torso`, `legl` for `thighl`. */
export function partOf(word: string): string {
  const [, limb = word, side = ""] = /^(thigh|forearm|shoulder)([lr])$/.exec(word) ?? [];
  return (TOOLSET_WORDS.get(limb) ?? limb) + side;
}

/** The parts that a person means: `chest`, or `bicep` for both arms. */
export function partsNamed(typed: string): string[] {
  const wanted = partOf(typed.toLowerCase());
  const parts = PARTS.filter((part) => [wanted, `${wanted}l`, `${wanted}r`].includes(part));
  if (parts.length > 0) return parts;
  throw new ModscryError("usage", `There is no body part "${typed}".`, {
    remedy: didYouMean(typed, PARTS) ?? `Choose ${listed(PARTS, { joiner: "or" })}.`,
  });
}
