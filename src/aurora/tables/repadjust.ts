import { ModscryError } from "../../core/errors.ts";
import type { KnownTable } from "../../core/known-table.ts";
import { didYouMean, listed } from "../../core/words.ts";
import {
  ACTS,
  type Act,
  type Adjustments,
  type Column,
  loadAdjustments,
  signed,
  WITNESS_COLUMNS,
} from "../factions/adjustments.ts";
import type { Attitude } from "../factions/table.ts";
import { witnessWords } from "../factions/world.ts";

const WITNESSES = Object.entries(WITNESS_COLUMNS).map(([attitude, columns]) => ({
  who: witnessWords(attitude as Attitude),
  ...columns,
}));

const MEANINGS: readonly (readonly [Column, string])[] = [
  ["PERSONALREP", "the victim, personally"],
  ["FACTIONREP", "the victim's faction, seen or not"],
  ...WITNESSES.map(({ who, victimFaction }) => [victimFaction, `added to that if seen by ${who}`] as const),
  ...WITNESSES.map(({ who, personal }) => [personal, `${who}, personally`] as const),
  ...WITNESSES.map(({ who, ownFaction }) => [ownFaction, `the faction of ${who}`] as const),
];

const NOUNS: Readonly<Record<Act, string>> = { attack: "An attack", theft: "A theft", kill: "A killing", help: "Help" };

export const table: KnownTable = {
  name: "repadjust",
  summary: "how an attack, a theft, a killing or help changes feelings about whoever did it",
  key: "attack, theft, kill or help",
  claims: [
    {
      text: "Every number changes a feeling about the offender. Rows count by position: attack, theft, kill, help.",
      source: "BioWare's faction format document",
    },
    {
      text: "Of the three A columns only one is added, however many saw it: the friend's, else the neutral's, else the enemy's.",
      source: "a re-implementation of the engine",
    },
    {
      text: "A faction that is not global is not moved.",
      source: "BioWare's faction format document; a re-implementation of the engine differs",
    },
    { text: "A personal feeling fades in 180 seconds.", source: "a re-implementation of the engine" },
  ],
  keys: () => ACTS,
  meaning(workspace, key) {
    const adjustments = loadAdjustments(workspace);
    const acts = ACTS.filter((act, row) => key === undefined || [act, String(row)].includes(key.toLowerCase()));
    if (acts.length === 0)
      throw new ModscryError("not-found", `The game has no act "${key}".`, {
        remedy: didYouMean(key ?? "", ACTS) ?? `Use ${listed(ACTS, { joiner: "or" })}.`,
      });
    const rows = MEANINGS.map(([column, meaning]) => [
      column,
      meaning,
      ...acts.map((act) => signed(adjustments.amount(act, column))),
    ]);
    return {
      sentences: [...acts.map((act) => effectOf(act, adjustments, key !== undefined)), ...adjustments.notes],
      grids: [{ title: "Changes in feeling about the offender", columns: ["Column", "Whose feeling", ...acts], rows }],
    };
  },
};

function effectOf(act: Act, { amount }: Adjustments, inFull: boolean): string {
  if (MEANINGS.every(([column]) => amount(act, column) === 0)) return `${NOUNS[act]} changes nothing.`;
  const base = amount(act, "FACTIONREP");
  const seen = WITNESSES.map(
    ({ who, victimFaction }) => `${signed(base + amount(act, victimFaction))} if seen by ${who}`,
  );
  const others = WITNESSES.flatMap(({ who, personal, ownFaction }) => {
    const [own, faction] = [amount(act, personal), amount(act, ownFaction)];
    return own === 0 && faction === 0
      ? []
      : [`${who} by ${signed(own)}${faction === 0 ? "" : ` (its faction by ${signed(faction)})`}`];
  });
  const victim = `${NOUNS[act]} moves the victim by ${signed(amount(act, "PERSONALREP"))}`;
  const [unseen, byFriend] = [signed(base), signed(base + amount(act, "WITFRIA"))];
  if (!inFull) return `${victim} and its faction by ${unseen}, or by ${byFriend} if a friend sees it.`;
  const witnesses = others.length > 0 ? `It also moves ${listed(others)}.` : "Witnesses themselves do not mind.";
  return `${victim}, and the victim's faction by ${listed([`${unseen} if unseen`, ...seen], { joiner: "or" })}. ${witnesses}`;
}
