// What GAME_IS, ENGINE_IS and GAME_INCLUDES say (WeiDU's tppe.ml).
import type { Game, GameId } from "../../../core/engine.ts";

/** A kind of install: WeiDU's names for it, those for its engine, and a resource that only it and those above have. */
type Kind = readonly [names: string, engine: string, mark?: string];

const KINDS: Readonly<Partial<Record<GameId, readonly Kind[]>>> = {
  bg1: [
    ["totsc", "totsc", "ar2003.are"],
    ["bg1", "bg1"],
  ],
  bg2: [
    ["tutu_totsc tutu+totsc", "tob", "fw2003.are"],
    ["tutu", "tob", "fw0125.are"],
    ["ca", "tob", "tc1300.are"],
    ["iwd-in-bg2 iwd_in_bg2 iwdinbg2", "tob", "ar9201.are"],
    ["bgt tob", "tob", "ar7200.are"],
    ["tob", "tob", "ar6111.are"],
    ["bg2 soa", "bg2 soa"],
  ],
  bgee: [["bgee", "bgee"]],
  bg2ee: [
    ["eet", "bg2ee", "eet.flag"],
    ["bg2ee", "bg2ee"],
  ],
  iwd: [
    ["totlm", "totlm", "ar9715.are"],
    ["how", "how", "ar9109.are"],
    ["iwd iwd1", "iwd iwd1"],
  ],
  iwdee: [["iwdee", "iwdee"]],
  iwd2: [["iwd2", "iwd2"]],
  pst: [["pst", "pst"]],
  pstee: [["pstee", "pstee"]],
};

const [WITH_TOB, WITH_TOTSC, WITH_TOTLM] = [
  "tob bgt bg2ee eet",
  "totsc tutu_totsc bgt bgee eet",
  "totlm iwd_in_bg2 iwdee",
];

const INCLUDING = new Map(
  Object.entries({
    bg1: `bg1 tutu ${WITH_TOTSC}`,
    totsc: WITH_TOTSC,
    bg2: `soa ${WITH_TOB}`,
    soa: `soa ${WITH_TOB}`,
    tob: WITH_TOB,
    pst: "pst pstee",
    iwd: `iwd how ${WITH_TOTLM}`,
    iwd1: `iwd how ${WITH_TOTLM}`,
    how: `how ${WITH_TOTLM}`,
    totlm: WITH_TOTLM,
  }),
);

/** Answers one of the three operators for a list of names. Undefined where the files do not tell. */
export type GameTest = (operator: string, names: string) => boolean | undefined;

/** `has` is absent where the game itself is not loaded. */
export function gameTest(game: Game, has: ((name: string) => boolean) | undefined): GameTest {
  const own = game.basis === "assumed" ? Object.values(KINDS).flat() : (KINDS[game.id] ?? []);
  const isSettled = has && game.basis !== "assumed";
  const kinds = isSettled ? own.filter(([, , mark]) => !mark || has(mark)).slice(0, 1) : own;
  const test: GameTest = (operator, names) => {
    const asked = names.toLowerCase();
    if (operator === "GAME_INCLUDES" && asked === "sod")
      return test("GAME_IS", "eet") || (test("GAME_IS", "bgee eet") === false ? false : has?.("sodcin01.wbm"));
    const wanted = ((operator === "GAME_INCLUDES" && INCLUDING.get(asked)) || asked).split(/\s+/);
    const answers = new Set(
      kinds.map((kind) => kind[operator === "ENGINE_IS" ? 1 : 0].split(" ").some((name) => wanted.includes(name))),
    );
    return answers.size === 1 ? answers.has(true) : undefined;
  };
  return test;
}
