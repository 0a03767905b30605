// WeiDU's own variables, where they are the same on every computer (var.ml).

// biome-ignore format: a table
export const OFFSETS = {
  NAME1: 0x08, NAME2: 0x0c, STORE_NAME: 0x0c, UNIDENTIFIED_DESC: 0x50, IDENTIFIED_DESC: 0x54, DESC: 0x54, BIO: 0x1cc,
  PORTRAIT_SMALL: 0x34, PORTRAIT_LARGE: 0x3c, SCRIPT_OVERRIDE: 0x248, SCRIPT_CLASS: 0x250, SCRIPT_RACE: 0x258,
  SCRIPT_GENERAL: 0x260, SCRIPT_DEFAULT: 0x268, DEATHVAR: 0x280, DIALOG: 0x2cc, AREA_SCRIPT: 0x94, SCRIPT_AREA: 0x94,
};

/** A creature's sounds, four bytes each from 0xa4. `A/B` are two names for one, and `A1-3` are three in a row. */
const SOUNDS = `INITIAL_MEETING MORALE HAPPY UNHAPPY_ANNOYED UNHAPPY_SERIOUS UNHAPPY_BREAKING/UNHAPPY_BREAKING_POINT LEADER
  TIRED BORED BATTLE_CRY1-5 ATTACK1-4 DAMAGE DYING HURT AREA_FOREST AREA_CITY AREA_DUNGEON AREA_DAY AREA_NIGHT
  SELECT_COMMON1-6 SELECT_ACTION1-7 INTERACTION1-5 INSULT ? ? COMPLIMENT1-3 SPECIAL1-3 REACT_TO_DIE_GENERAL
  REACT_TO_DIE_SPECIFIC MISCELLANEOUS RESPONSE_TO_COMPLIMENT2-3 RESPONSE_TO_INSULT1-3 DIALOGUE_HOSTILE/DIALOG_HOSTILE
  DIALOGUE_DEFAULT/DIALOG_DEFAULT SELECT_RARE1-2 CRITICAL_HIT CRITICAL_MISS TARGET_IMMUNE INVENTORY_FULL PICKED_POCKET
  EXISTANCE1/HIDDEN_IN_SHADOWS EXISTANCE2/SPELL_DISRUPTED EXISTANCE3/SET_A_TRAP EXISTANCE4-5`;

export function ownVariables(): Record<string, string> {
  const slots = SOUNDS.split(/\s+/).flatMap((word) => {
    const [, stem, first, last] = /^(\D+)(\d)-(\d)$/.exec(word) ?? [];
    return stem
      ? Array.from({ length: Number(last) - Number(first) + 1 }, (_, at) => stem + (Number(first) + at))
      : word;
  });
  const sounds = slots.flatMap((names, at) =>
    names === "?" ? [] : names.split("/").map((name) => [name, 0xa4 + 4 * at]),
  );
  return {
    ...Object.fromEntries([...Object.entries(OFFSETS), ...sounds].map(([name, at]) => [name, String(at)])),
    ...{ TAB: "\t", LNL: "\n", MNL: "\r", WNL: "\r\n", USER_DIRECTORY: "user", SAVE_DIRECTORY: "user/save" },
  };
}
