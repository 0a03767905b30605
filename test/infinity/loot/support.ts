import { are, install, numbered, twoDa } from "../../../scripts/examples/infinity/write.ts";
import { inMemory, under } from "../../support/files.ts";

const MARKS = {
  bg1: "ar0125.are",
  bg2: "ar0083.are",
  bgee: "oh1000.are",
  bg2ee: "oh6000.are",
  iwd: "clownran.ids",
  iwd2: "subrace.ids",
  pst: "bones.ids",
};

/** Rows of a given width. The last cell that a row names fills the rest of it. */
const filled =
  (first) =>
  (...rows) =>
    twoDa(
      numbered(first, 20),
      rows.map((row, number) => {
        const cells = row.split(" ");
        return `ROW${number + 1} ${Array.from({ length: 21 - first }, (_, at) => cells[at] ?? cells.at(-1)).join(" ")}`;
      }),
    );

/** A table with the columns 2 to 20. */
export const bell = filled(2);
/** A table with the columns 1 to 20. */
export const d20 = filled(1);

/** An install's files, with the resources in its BIFs. */
export const gameFiles = (resources, id = "bg2ee") => under("game", install({ [MARKS[id]]: are(), ...resources }));

export const game = (resources, id = "bg2ee") => inMemory(gameFiles(resources, id), ["game"]);

/** `{ "15 gold": "22/25", "arow02*5": "1/10", nothing: "1/50" }`. */
export function oddsIn({ outcomes }) {
  const label = ({ kind, amount, item, count }) =>
    kind === "gold" ? `${amount} gold` : kind === "item" ? `${item}${count === undefined ? "" : `*${count}`}` : kind;
  return Object.fromEntries(outcomes.map((outcome) => [label(outcome), outcome.chance]));
}

export const dropsIn = ({ drops }) =>
  Object.fromEntries(drops.map(({ item, atLeastOne, meanCount }) => [item, [atLeastOne, meanCount]]));

export const lossesIn = ({ lost }) => Object.fromEntries(lost.map(({ item, reason }) => [item, reason]));
