// Edits that leave every id as it is.

import { advice } from "../../core/advice.ts";
import { attempt, ModscryError } from "../../core/errors.ts";
import { isWhole } from "../../core/numbers.ts";
import type { Plan } from "../../core/plan.ts";
import { encodeText, WESTERN } from "../../core/text.ts";
import { listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { FactionEdit } from "./faction-edit.ts";
import { type FactionName, typedId } from "./loaded.ts";
import { blueprintId, type Holder, holderName } from "./members.ts";
import { absentAreas, outsiders, passedOver, requireAllRead } from "./outside.ts";
import { attitudeOf, BEST_FEELING, isStandard, PC, type Reputation } from "./table.ts";
import { withFaction, withFactionAdded, withFeelings } from "./table-edits.ts";

/** For edits that look through a module's areas. */
export interface AreaOptions {
  /** Go on, without a word, where `module.ifo` lists areas that are absent. */
  readonly allowMissingAreas?: boolean | undefined;
}

/** What a new faction starts from. */
export interface AddFactionOptions extends AreaOptions {
  /** The faction whose feelings, in both directions, are copied. */
  readonly parent: FactionName;
  /** True unless given. */
  readonly global?: boolean | undefined;
}

/**
 * Plans a new faction, with the entries that the toolset would make. Refuses if an object holds the new id already.
 *
 * @example
 * addFaction(workspace, "Gulls", { parent: "Hostile", global: false })
 */
export function addFaction(workspace: Workspace, name: string, options: AddFactionOptions): Plan {
  const edit = new FactionEdit(workspace);
  const { factions } = edit;
  const id = factions.count;
  const faction = { name: newName(edit, name), parent: factions.find(options.parent), global: options.global ?? true };
  if (isStandard(id))
    throw new ModscryError("refused", "Some standard factions are missing.", {
      remedy: advice("Run", "modscry factions repair", " first."),
    });
  if (faction.parent === PC)
    throw new ModscryError("refused", "PC cannot be a parent, as it has no feelings to copy.", {
      remedy: "Try Commoner.",
    });

  const members = edit.members();
  const joiners = members.holders.filter((holder) => holder.id === id);
  if (joiners.length > 0)
    throw new ModscryError(
      "refused",
      `The new faction would get id ${id}, and so silently take in ${namesOf(joiners)}.`,
      {
        remedy: advice("Move what holds that id first:", `modscry factions reassign ${id} FACTION`, ""),
      },
    );

  const table = withFactionAdded(factions.table, faction);
  const [parent, added] = [
    factions.label(faction.parent),
    table.reputations.filter(({ origin }) => origin === undefined),
  ];
  const dropped = factions.table.reputations.length + added.length - table.reputations.length;
  return {
    description: `Add the faction ${faction.name}, with id ${id}.`,
    changes: edit.changeTable(table, [
      `new faction ${id}: ${faction.name}, ${globalWord(faction.global)}, parent ${parent}`,
      `${added.length} new entries: it feels as ${parent} does, and others feel about it as about ${parent}`,
      ...(dropped > 0 ? [`stray entries for id ${id} dropped: ${dropped}`] : []),
    ]),
    warnings: [
      ...passedOver(members),
      ...areaWarnings(edit, options),
      ...outsiders(edit, (holder) => (holder.id === id ? `joins ${faction.name}` : undefined)),
    ],
  };
}

/**
 * Plans a new name, in the faction file and in the palettes.
 *
 * @example
 * renameFaction(workspace, "Rats", "Vermin")
 */
export function renameFaction(workspace: Workspace, faction: FactionName, name: string): Plan {
  const edit = new FactionEdit(workspace);
  const { factions } = edit;
  const id = factions.find(faction);
  const [old, wanted] = [factions.name(id), newName(edit, name, id)];
  // Palettes also show "" for a dangling id, so there too only the blueprint tells whose entry it is.
  const isTelling = old !== "" && factions.idsNamed(old).length === 1;
  const palettes = edit.relabelPalettes((entry) =>
    entry.faction === old && (isTelling || blueprintId(workspace, edit.own(entry.blueprint)) === id)
      ? wanted
      : undefined,
  );
  requireAllRead(palettes, "It may show the old name");
  const details = old === wanted ? [] : [`faction ${id}: "${old}" → "${wanted}"`];
  return {
    description: `Rename the faction ${factions.label(id)} to ${wanted}.`,
    changes: [...edit.changeTable(withFaction(factions.table, id, { name: wanted }), details), ...palettes.changes],
    warnings: [
      ...(isStandard(id) ? ["This is a standard faction. Scripts will still know it by its old constant."] : []),
    ],
  };
}

/** How `perceiver` is to feel about `subject`. */
export interface NewStanding {
  readonly perceiver: FactionName;
  readonly subject: FactionName;
  /** From 0 to 100. */
  readonly value: number;
  /** Also set how `subject` feels about `perceiver`. */
  readonly mutual?: boolean | undefined;
}

/**
 * Plans new feelings between factions.
 *
 * @example
 * setStandings(workspace, [{ perceiver: "Rats", subject: "Cats", value: 0, mutual: true }])
 */
export function setStandings(workspace: Workspace, standings: readonly NewStanding[]): Plan {
  const edit = new FactionEdit(workspace);
  const { factions } = edit;
  const wanted = standings.flatMap(({ value, mutual, ...names }) => {
    const [perceiver, subject] = [factions.find(names.perceiver), factions.find(names.subject)];
    if (!isWhole(value, BEST_FEELING + 1))
      throw new ModscryError("usage", `${value} is no feeling.`, { remedy: "Give a whole number from 0 to 100." });
    const pairs = [{ perceiver, subject, value }];
    if (mutual && perceiver !== subject) pairs.push({ perceiver: subject, subject: perceiver, value });
    if (pairs.some((pair) => pair.perceiver !== PC)) return pairs.filter((pair) => pair.perceiver !== PC);
    throw new ModscryError("refused", "How PC feels has no effect: players choose for themselves.", {
      remedy: "Put the faction that has the feeling first, and PC second.",
    });
  });
  const [only] = standings.length === 1 ? wanted : [];
  const between = only && [only.perceiver, only.subject].map((id) => factions.label(id));
  const what = !between
    ? "factions feel"
    : wanted.length > 1
      ? `${listed(between)} feel about each other`
      : between.join(" feels about ");
  return feelingsPlan(edit, `Set how ${what}.`, wanted);
}

export function feelingsPlan(edit: FactionEdit, description: string, wanted: readonly Reputation[]): Plan {
  const { factions } = edit;
  const shown = (value: number | undefined): string =>
    value === undefined ? "no entry" : `${value} ${attitudeOf(value)}`;
  const last = new Map(wanted.map((pair) => [pair.subject * factions.count + pair.perceiver, pair]));
  const changed = [...last.values()].filter((pair) => factions.feelings.entry(pair)?.value !== pair.value);
  const details = changed.map(
    (pair) => `${factions.pairLabel(pair)}: ${shown(factions.feelings.entry(pair)?.value)} → ${shown(pair.value)}`,
  );
  return { description, changes: edit.changeTable(withFeelings(factions.table, changed), details), warnings: [] };
}

/**
 * Plans whether what is done to one member changes the whole faction's feeling.
 *
 * @example
 * setFactionGlobal(workspace, "Cats", true)
 */
export function setFactionGlobal(workspace: Workspace, faction: FactionName, global: boolean): Plan {
  const edit = new FactionEdit(workspace);
  const { table } = edit.factions;
  const id = edit.factions.find(faction);
  const label = edit.factions.label(id);
  const details =
    table.factions[id]?.global === global ? [] : [`${label}: ${globalWord(!global)} → ${globalWord(global)}`];
  return {
    description: `Make ${label} ${globalWord(global)}.`,
    changes: edit.changeTable(withFaction(table, id, { global }), details),
    warnings: [],
  };
}

/** For edits that do no harm to an absent area, but cannot see into it. */
export function areaWarnings(edit: FactionEdit, { allowMissingAreas }: AreaOptions): string[] {
  const absent = allowMissingAreas ? undefined : attempt(() => absentAreas(edit));
  if (absent instanceof ModscryError)
    return [`module.ifo cannot be read, so some areas may be absent. ${absent.problem}`];
  return absent ? [`${absent} Their objects were not looked at.`] : [];
}

/** `rat.utc and cellar/rat (2)`. */
export function namesOf(holders: readonly Holder[]): string {
  const counts = new Map<string, number>();
  for (const name of holders.map(holderName)) counts.set(name, (counts.get(name) ?? 0) + 1);
  return listed(
    [...counts].map(([name, count]) => (count > 1 ? `${name} (${count})` : name)),
    { most: 20 },
  );
}

function globalWord(global: boolean): string {
  return global ? "global" : "not global";
}

function newName({ factions, workspace }: FactionEdit, typed: string, own?: number): string {
  const name = typed.trim();
  if (name === "" || typedId(name) !== undefined || /\p{Cc}/u.test(name))
    throw new ModscryError("usage", `"${typed}" cannot be a faction's name.`, {
      remedy: "Give one line of text that is not just a number, which would be taken for an id.",
    });
  const twin = factions.idsNamed(name).find((id) => id !== own);
  if (twin !== undefined)
    throw new ModscryError("refused", `Faction ${twin} is called ${factions.name(twin)} already.`, {
      remedy: "Choose another name.",
    });
  // JSON could hold any letter, but the packed module cannot.
  encodeText(name, workspace.encoding ?? WESTERN);
  return name;
}
