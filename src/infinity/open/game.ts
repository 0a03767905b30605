// Which game a folder holds, by WeiDU's tests: each game has a resource that none tested after it has.
import { GAMES, type Game, type GameId } from "../../core/engine.ts";

interface Mark {
  readonly id: GameId;
  readonly resource: string;
  readonly expansions?: Readonly<Record<string, string>>;
}

const MARKS: readonly Mark[] = [
  { id: "pstee", resource: "pstchar.2da" },
  { id: "iwdee", resource: "howparty.2da" },
  { id: "bg2ee", resource: "oh6000.are" },
  { id: "bgee", resource: "oh1000.are", expansions: { "sodcin01.wbm": "Siege of Dragonspear" } },
  { id: "iwd2", resource: "subrace.ids" },
  { id: "pst", resource: "bones.ids" },
  {
    id: "iwd",
    resource: "clownran.ids",
    expansions: { "ar9109.are": "Heart of Winter", "ar9715.are": "Trials of the Luremaster" },
  },
  {
    id: "bg2",
    resource: "ar0083.are",
    expansions: { "ar6111.are": "Throne of Bhaal", "ar7200.are": "BGT", "fw0125.are": "Tutu" },
  },
  { id: "bg1", resource: "ar0125.are", expansions: { "ar2003.are": "Tales of the Sword Coast" } },
];

export function detectGame(has: (resource: string) => boolean, isEet: boolean): Game | undefined {
  const mark = MARKS.find(({ resource }) => has(resource));
  if (!mark) return undefined;
  const expansions = Object.entries(mark.expansions ?? {}).flatMap(([resource, title]) => (has(resource) ? title : []));
  const title = [GAMES[mark.id].title, ...expansions, ...(isEet ? ["EET"] : [])].join(" + ");
  return { id: mark.id, title, basis: "detected" };
}

export function isEnhanced(game: GameId): boolean {
  return game.endsWith("ee");
}
