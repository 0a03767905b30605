import { type Act, signed } from "../../../aurora/factions/adjustments.ts";
import { holdsFactions } from "../../../aurora/factions/members.ts";
import { simulateReputation } from "../../../aurora/factions/simulate.ts";
import type { FactionShift, FeelingShift, Simulation } from "../../../aurora/factions/simulation.ts";
import { Disk } from "../../../core/files.ts";
import { baseName } from "../../../core/paths.ts";
import { counted, listed } from "../../../core/words.ts";
import { defaultInputs } from "../../../node/default-inputs.ts";
import { diskFiles, libraryPath } from "../../../node/disk-files.ts";
import { hanging, provenance } from "../../answer-text.ts";
import { addExamples, collect, type Define, wholeNumber } from "../../command.ts";
import { bold, columns, dim, type Lines, wrapped } from "../../text.ts";
import { FACTIONS, feelingText } from "./words.ts";

interface Options {
  readonly victim: string;
  readonly by?: string;
  readonly seenBy?: readonly string[];
  readonly times?: number;
  readonly wait?: number;
  readonly plot?: boolean;
  readonly all?: boolean;
}

export const define: Define = (command, session) => {
  command
    .description(
      "Shows what an act does to feelings about whoever did it. Each name is a faction, a creature such as guard.utc, or AREA/TAG.",
    )
    .argument("<act>", "attack, theft, kill or help", (typed) => typed.toLowerCase())
    .requiredOption("--victim <name>", "to whom it is done")
    .option("--by <name>", "who does it; a player unless given")
    .option("--seen-by <name>", "a witness; may repeat", collect)
    .option("--times <n>", "how often it is done", wholeNumber)
    .option("--wait <seconds>", "time that passes afterwards, in which personal feelings fade", wholeNumber)
    .option("--plot", "the victim has the plot flag")
    .option("--all", "also list the factions that have no part in it")
    .action((act: Act) => {
      const { victim, by, seenBy = [], times, wait, plot, all = false } = command.optsWithGlobals<Options>();
      const files = [victim, by ?? [], seenBy].flat().flatMap((name) => blueprintFile(name) ?? []);
      const workspace = session.open(FACTIONS, [...(session.options.in ?? defaultInputs()), ...new Set(files)]);
      const who = (name: string): string => (blueprintFile(name) ? resourceNameOf(name) : name);
      const event = { act, victim: { who: who(victim), plot }, by: by && who(by), seenBy: seenBy.map(who), times };
      const answer = simulateReputation(workspace, wait === undefined ? [event] : [event, { wait }]);
      session.answer(answer, (shown) => simulationText(shown, all));
    });
  addExamples(
    command,
    "factions simulate attack --victim Commoner --seen-by Defender --in mymodule.mod",
    "factions simulate theft --victim fishwife.utc --seen-by guard.utc --times 3 --wait 90",
  );
};

function resourceNameOf(path: string): string {
  return baseName(libraryPath(path)).replace(/\.json$/i, "");
}

/** The file that a name is the path of, if it is one. */
function blueprintFile(name: string): string | undefined {
  const isPath = name !== resourceNameOf(name) && holdsFactions(resourceNameOf(name));
  return isPath ? (new Disk(diskFiles).locate(libraryPath(name)) ?? name) : undefined;
}

function simulationText(answer: Simulation, all: boolean): Lines {
  const { factions, personal, doubts } = answer;
  const concerned = new Set(personal.map(({ factionId }) => factionId));
  const shown = factions.filter(({ id }) => all || concerned.has(id));
  const cells = ({ before, after, attitude, causes }: FeelingShift): string[] => [
    String(before),
    feelingText({ value: after, attitude }),
    causes.flatMap(({ column, amount }) => (amount === 0 ? [] : [`${column} ${signed(amount)}`])).join(", "),
  ];
  const table = (heading: readonly string[], rows: readonly string[][]): Lines =>
    rows.length > 0 && ["", columns([heading.map(bold), ...rows], { right: [1] })];
  return [
    wrapped(headline(answer)),
    table(
      ["Faction", "Before", "After", "Columns", "Turns"],
      shown.map((faction) => [faction.label, ...cells(faction), turning(faction)]),
    ),
    shown.length > 0 && shown.length < factions.length && dim("  No other faction is moved."),
    table(
      ["Creature", "Before", "After", "Columns, on top of its faction's"],
      personal.map((each) => [`${each.who}${each.killed ? ", killed" : ""}`, ...cells(each)]),
    ),
    doubts.length > 0 && [
      "",
      bold("Less than certain"),
      doubts.map(({ basis, text }) => hanging(`${text} ${dim(`[${basis}]`)}`)),
    ],
    provenance(answer.sources, answer.notes),
  ];
}

function headline({ steps, factions, personal }: Simulation): string {
  const [first] = steps;
  const [acts, waits] = [steps.filter(({ event }) => event === 0), steps.filter(({ event }) => event > 0)];
  const deed = `${first?.description}${acts.length > 1 ? `, ${acts.length} times` : ""}`;
  const story = [deed, ...waits.map(({ description }) => description)].join("; then ").replace(/^the /, "The ");
  if (first?.ignored) return `${story}. Nothing changes, as ${first.ignored}.`;
  const labels = new Set(factions.map(({ label }) => label));
  const factionName = (label: string): string => `the whole ${label} faction`;
  const memberName = (who: string): string => (labels.has(who) ? `that member of ${who}` : who);
  const turned = [
    ...factions.filter((each) => each.turnsHostile).map(({ label }) => factionName(label)),
    ...personal.filter((each) => each.turnsHostile && !each.killed).map(({ who }) => memberName(who)),
  ];
  const killed = new Set(personal.filter((each) => each.killed).map(({ who }) => who));
  const everTurned = steps
    .flatMap(({ shifts }) => shifts)
    .filter(({ turnsHostile, who, scope }) => turnsHostile && !(scope === "personal" && killed.has(who)))
    .map(({ who, scope }) => (scope === "faction" ? factionName(who) : memberName(who)));
  const calmed = [...new Set(everTurned)].filter((name) => !turned.includes(name));
  const outcomes = [
    ...(turned.length > 0 ? [`Now hostile: ${listed(turned)}.`] : []),
    ...(calmed.length > 0 ? [`Hostile at first, but no longer: ${listed(calmed)}.`] : []),
  ];
  return `${story}. ${outcomes.join(" ") || "Nobody turns hostile."}`;
}

function turning({ actsToHostile, actsToFriendly, global }: FactionShift): string {
  if (actsToHostile) return `hostile after ${counted(actsToHostile, "act")}`;
  if (actsToFriendly) return `friendly after ${counted(actsToFriendly, "act")}`;
  return actsToHostile === 0 ? "hostile from the start" : global ? "never" : "never: not global";
}
