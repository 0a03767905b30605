import type { KnownTable } from "../../core/known-table.ts";
import { listed } from "../../core/words.ts";
import { FACTION_FILE, Factions, seededTable } from "../factions/loaded.ts";
import { ATTITUDE_WORDS, attitudeOf, PC, STANDARD_NAMES } from "../factions/table.ts";

export const table: KnownTable = {
  name: "repute",
  summary: "how the standard factions feel about each other in a new module",
  key: "a standard faction, such as Defender",
  claims: [
    {
      text: "In the file a column is the faction that has the feeling, and a row is the one that it is about. Rows past the fifth do nothing.",
      source: "BioWare's faction format document; the toolset's default repute.fac",
    },
    { text: "0 to 10 is hostile, 11 to 89 neutral, and 90 to 100 friendly.", source: "nwscript.nss" },
    { text: "It also stands in where a module has no repute.fac.", source: "Moonglow toolset; not seen in the game" },
  ],
  keys: () => STANDARD_NAMES.slice(PC + 1),
  meaning(workspace, key) {
    const factions = new Factions(seededTable(workspace.table("repute")));
    const ids = [...STANDARD_NAMES.keys()];
    const perceivers = key === undefined || factions.find(key) === PC ? ids.slice(PC + 1) : [factions.find(key)];
    const value = (perceiver: number, subject: number): number => factions.feelings.value({ perceiver, subject });
    const sentence = (perceiver: number): string => {
      const clauses = Object.entries(ATTITUDE_WORDS).flatMap(([attitude, words]) => {
        const subjects = ids.filter((subject) => attitudeOf(value(perceiver, subject)) === attitude);
        const names = subjects.map((id) =>
          id === PC ? "players" : id === perceiver ? "its own members" : factions.name(id),
        );
        return names.length > 0 ? [`${words} ${listed(names)}`] : [];
      });
      return `${factions.name(perceiver)} ${clauses.join("; ")}.`;
    };
    const scope = workspace.has(FACTION_FILE)
      ? `This only seeds new modules. This module has its own ${FACTION_FILE}: see modscry factions.`
      : "A new module's factions start with these feelings.";
    const rows = perceivers.map((id) => [factions.name(id), ...ids.map((subject) => String(value(id, subject)))]);
    return {
      sentences: [scope, ...perceivers.map(sentence)],
      grids: [
        {
          title: "How each row feels about each column (the file has them the other way round)",
          columns: ["Row feels about", ...STANDARD_NAMES],
          rows,
        },
      ],
    };
  },
};
