import { decimal, percent } from "../../../core/numbers.ts";
import { counted, grouped, listed } from "../../../core/words.ts";
import type {
  AreaSpawns,
  GroupSpawns,
  RestOdds,
  SpawnBand,
  SpawnEncounter,
  SpawnEntry,
  SpawnOutcome,
  SpawnPointOdds,
  Spawns,
} from "../../../infinity/spawns/answers.ts";
import { alikePoints, hoursInWords, tallies } from "../../../infinity/spawns/tallies.ts";
import { moreLine, provenance } from "../../answer-text.ts";
import { bold, columns, dim, type Lines, wrapped, yellow } from "../../text.ts";

const BANDS_SHOWN = 6;
const USES_SHOWN = 12;

export function spawnsText(answer: Spawns, all = false): Lines {
  const { sources, notes } = answer;
  return [
    answer.kind === "area" ? areaText(answer, all) : groupText(answer, all),
    notes.length > 0 && ["", notes.flatMap((note) => wrapped(note)).map(yellow)],
    provenance(sources, [], "Counts follow GemRB's account of the engine, so take them as estimates."),
  ];
}

function areaText({ area, points, rest, partyLevels }: AreaSpawns, all: boolean): Lines {
  const off = points.filter(({ enabled }) => !enabled).length;
  const held = points.length === 0 ? "no spawn points" : counted(points.length, "spawn point");
  const resting = rest
    ? `a rest there is ambushed with a chance of ${byDayAndNight(rest.chance, rest.nightChance)}`
    : "no rest there is ambushed";
  const scope =
    partyLevels === null
      ? "Each is shown by the sum of the party's levels."
      : `The party's levels add up to ${partyLevels}.`;
  return [
    wrapped(
      `${area} has ${held}${off > 0 ? ` (${off} switched off)` : ""}, and ${resting}.${points.length > 0 || rest ? ` ${scope}` : ""}`,
    ),
    alikePoints(points).map((alike) => [
      "",
      wrapped(listed(alike.map(({ name }) => name || "(no name)"))).map(bold),
      encounterText(alike[0], whenItFires(alike[0]), partyLevels, all),
    ]),
    rest && ["", bold("Rest ambush"), encounterText(rest, whenResting(rest), partyLevels, all)],
  ].map((lines) => lines ?? undefined);
}

function byDayAndNight(day: string, night: string): string {
  return day === night ? percent(day) : `${percent(day)} by day and ${percent(night)} by night`;
}

function whenItFires({ enabled, hours, dayChance, nightChance, weights }: SpawnPointOdds): string {
  const when = hoursInWords(hours);
  const weighted = weights ? ` Weights ${weights.join(", ")}.` : "";
  return `${enabled ? "Chance" : "Switched off; once on, chance"} ${byDayAndNight(dayChance, nightChance)}, ${when}.${weighted}`;
}

function whenResting({ rolls: { count, day, night } }: RestOdds): string {
  const often = count === 1 ? "once for each rest" : `for each of ${count} hours (GemRB rolls only once)`;
  return `Chance ${byDayAndNight(day, night)}, ${often}.`;
}

function encounterText(encounter: SpawnEncounter, when: string, partyLevels: number | null, all: boolean): Lines {
  const { entries, difficulty, maximum, outcomes, bands, notes } = encounter;
  const shown = all ? bands : bands.slice(0, BANDS_SHOWN);
  const table =
    partyLevels === null
      ? shown.flatMap((band) => outcomeRows(band.outcomes).map((row, at) => [at === 0 ? levelsOf(band) : "", ...row]))
      : outcomeRows(outcomes).map((row) => ["", ...row]);
  const folded = partyLevels === null && bands[shown.length];
  return [
    wrapped(`${when} Budget ${difficulty} for each level; stops at ${counted(maximum, "creature")}.`, { indent: 2 }),
    entries.length === 0
      ? "  It has no entries."
      : [wrapped(`Draws from ${listed(entries.map(entryText))}.`, { indent: 2 }), ""],
    columns(table, { right: [1, 2, 3], indent: 4 }),
    folded &&
      dim(
        `    It changes again from ${folded.from}: add --party, or --all for the other ${bands.length - shown.length}.`,
      ),
    notes.flatMap((note) => wrapped(note, { indent: 2 })).map(yellow),
  ];
}

function entryText({ name, kind, cost, creatures, members }: SpawnEntry): string {
  if (kind === "missing") return name === "" ? "an empty entry" : `${name} (missing)`;
  const what = kind === "group" ? counted(creatures, "creature") : members[0]?.name;
  const details = [what, cost !== null && `cost ${cost}`].filter(Boolean).join(", ");
  return details ? `${name} (${details})` : name;
}

function levelsOf({ from, to }: SpawnBand): string {
  return to === null
    ? from === 1
      ? "any party"
      : `sum ${from} and up`
    : `sum ${from}${to === from ? "" : ` to ${to}`}`;
}

function outcomeRows(outcomes: readonly SpawnOutcome[]): string[][] {
  return tallies(outcomes).map(({ chance, creatures, xp, tally }) => [
    percent(chance),
    counted(creatures, "creature"),
    xp ? `${grouped(xp)} XP` : "",
    tally || dim("nothing"),
  ]);
}

function groupText(answer: GroupSpawns, all: boolean): Lines {
  const { group, cost, creatures, xp, meanGold, meanWorth, members, uses, partyLevels } = answer;
  const amount = (value: string | number | null): string => (value === null ? "?" : decimal(String(value)));
  const worth = meanWorth === null ? "" : `, or ${decimal(meanWorth)} with the price of the items`;
  const reward =
    xp === null || meanGold === null
      ? ""
      : ` That is ${grouped(xp)} XP and on average ${decimal(meanGold)} gold${worth}.`;
  const shown = all ? uses : uses.slice(0, USES_SHOWN);
  const areas = new Set(uses.map(({ area }) => area)).size;
  return [
    wrapped(`${group} is ${counted(creatures, "creature")} at a cost of ${cost}.${reward}`),
    "",
    columns(
      [
        ["", "Creature", "", "XP each", "Gold", "Worth"].map(dim),
        ...members.map((member) => [
          `${member.count} ×`,
          member.creature,
          member.missing ? yellow("missing") : (member.name ?? ""),
          amount(member.xp),
          amount(member.meanGold),
          amount(member.meanWorth),
        ]),
      ],
      { right: [0, 3, 4, 5] },
    ),
    "",
    areas === 0
      ? "No area that was read names it."
      : `It is named in ${counted(areas, "area")}${partyLevels === null ? "" : `; for levels that add up to ${partyLevels}`}:`,
    columns(
      shown.map(({ area, kind, name, enabled, chance }) => [
        area,
        kind === "rest" ? "rest ambush" : name,
        chance === null ? "" : `in ${percent(chance)} of its spawns`,
        enabled ? "" : dim("switched off"),
      ]),
    ),
    moreLine(uses.length - shown.length),
  ];
}
