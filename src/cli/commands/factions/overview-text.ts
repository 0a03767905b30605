import type { FactionMember } from "../../../aurora/factions/members.ts";
import type { FactionOverview, Standing } from "../../../aurora/factions/overview.ts";
import { type Attitude, PC } from "../../../aurora/factions/table.ts";
import { counted, grouped, listed } from "../../../core/words.ts";
import { folded, hanging, provenance } from "../../answer-text.ts";
import { bold, columns, dim, type Lines, wrapped, yellow } from "../../text.ts";
import { feelingText, grouping, inColour } from "./words.ts";

/** As many factions as fit across a terminal: with numbers, and with one mark for each. */
const MOST_COLUMNS = { numbers: 15, marks: 82 };
const MARKS: Readonly<Record<Attitude, string>> = { hostile: "x", neutral: "·", friendly: "+" };

interface View extends FactionOverview {
  /** By perceiver, then by subject. */
  readonly rows: readonly (readonly Standing[])[];
  readonly all: boolean;
  label(id: number): string;
}

export function overviewText(answer: FactionOverview, { all = false } = {}): Lines {
  const rows: Standing[][] = answer.factions.map(() => []);
  for (const standing of answer.standings) rows[standing.perceiver]?.push(standing);
  const view: View = { ...answer, rows, all, label: (id) => answer.factions[id]?.label ?? `id ${id}` };
  // Read after the tables, the caveat that these are not a module's factions would come too late.
  const isStandIn = !answer.source?.resource.endsWith(".fac");
  return [
    isStandIn && [answer.notes.map((note) => wrapped(note)), ""],
    wrapped(headline(view)),
    "",
    factionList(view),
    hostilities(view),
    oneWay(view),
    matrix(view),
    dangling(view),
    provenance([answer.source], isStandIn ? [] : answer.notes),
  ];
}

function headline({ factions, rows, dangling, label }: View): string {
  const toPlayers = (attitude: Attitude): string => {
    const ids = factions.filter(({ id }) => rows[id]?.[PC]?.attitude === attitude);
    const who = ids.length > 5 ? String(ids.length) : listed(ids.map(({ id }) => label(id))) || "none";
    return `${who} ${ids.length > 1 ? "are" : "is"} ${attitude}`;
  };
  const lost =
    dangling.length > 0
      ? ` ${counted(dangling.length, "object holds", "objects hold")} an id that names no faction.`
      : "";
  return `Of ${counted(factions.length, "faction")}, ${toPlayers("hostile")} to players, and ${toPlayers("friendly")}.${lost}`;
}

function factionList({ factions, rows, label, all }: View): Lines {
  const heading = ["Id", "Faction", "To players", "Global", "Parent", "Blueprints", "Placed"].map(bold);
  return folded(factions, 100, all, (shown) => {
    const lines = shown.map(({ id, name, global, parent, blueprints, placed }) => {
      const feeling = rows[id]?.[PC];
      const toPlayers = feeling ? feelingText(feeling) : "";
      const from = parent === null ? "" : label(parent);
      return [String(id), name, toPlayers, global ? "yes" : "no", from, grouped(blueprints), grouped(placed)];
    });
    return columns([heading, ...lines], { right: [0, 5, 6] });
  });
}

function hostilities({ rows, factions, label, all }: View): Lines {
  const names = (standings: readonly Standing[]): string =>
    listed(
      standings.map(({ subject }) => (subject === PC ? "players" : label(subject))),
      { most: all ? Infinity : 6 },
    );
  const size = (id: number): number => (factions[id]?.blueprints ?? 0) + (factions[id]?.placed ?? 0);
  const attackers = factions.filter(({ id }) => rows[id]?.some((each) => each.attitude === "hostile"));
  const most = all ? Infinity : 15;
  const sentence = (id: number): string => {
    const others = rows[id]?.filter((each) => each.subject !== id) ?? [];
    const [foes, spared] = [true, false].map((is) => others.filter((each) => (each.attitude === "hostile") === is));
    const itself = rows[id]?.[id]?.attitude === "hostile" ? "its own members" : "";
    if (!foes?.length || !spared) return `${label(id)} attacks ${itself}.`;
    const whom =
      spared.length === 0 ? "all others" : spared.length * 2 < foes.length ? `all but ${names(spared)}` : names(foes);
    return `${label(id)} attacks ${whom}${itself && `, and ${itself}`}.`;
  };
  if (attackers.length > most) attackers.sort((a, b) => size(b.id) - size(a.id));
  return (
    attackers.length > 0 && [
      "",
      bold(attackers.length > most ? "Who attacks whom on sight, largest factions first" : "Who attacks whom on sight"),
      folded(attackers, most, all, (shown) => shown.map(({ id }) => hanging(sentence(id)))),
    ]
  );
}

function oneWay({ oneWay, label, all }: View): Lines {
  const sentences = (shown: View["oneWay"]): Lines =>
    shown.map(({ perceiver, subject, value, back }) =>
      hanging(
        `${label(perceiver)} attacks ${label(subject)} at ${value}, but ${label(subject)} feels ${back} in return.`,
      ),
    );
  return oneWay.length > 0 && ["", bold("Hostile one way only"), folded(oneWay, 8, all, sentences)];
}

function matrix(view: View): Lines {
  const { factions, all } = view;
  if (factions.length > MOST_COLUMNS.marks && !all)
    return ["", "The matrix is too wide for a terminal. See it with --csv, or one faction with factions show."];
  const title = "How each row feels about each column";
  return factions.length <= MOST_COLUMNS.numbers
    ? ["", `${bold(title)} ${dim("(0-10 hostile, 90-100 friendly)")}`, numberMatrix(view)]
    : ["", `${bold(title)} ${dim("(x hostile, · neutral, + friendly; columns by id)")}`, markMatrix(view)];
}

function numberMatrix({ factions, rows }: View): Lines {
  const names = factions.map(({ name }) => name.slice(0, 18));
  const room = 94 - Math.max(0, ...names.map((name) => name.length));
  const width = Math.max(3, Math.floor(room / factions.length) - 2);
  const heading = [
    ["", "", ...factions.map(({ id }) => dim(String(id)))],
    ["", "", ...factions.map(({ name }) => dim(name.slice(0, width).trim()))],
  ];
  const lines = factions.slice(PC + 1).map(({ id }) => {
    const cells = rows[id]?.map(({ value, attitude, assumed }) => inColour(`${value}${assumed ? "?" : ""}`, attitude));
    return [dim(String(id)), names[id] ?? "", ...(cells ?? [])];
  });
  return columns([...heading, ...lines], { right: [0, ...factions.map(({ id }) => id + 2)] });
}

function markMatrix({ factions, rows }: View): Lines {
  const ruler = factions.map(({ id }) => (id % 10 === 0 ? String(id).padEnd(10) : "")).join("");
  const marks = Object.fromEntries(
    Object.entries(MARKS).map(([attitude, mark]) => [attitude, inColour(mark, attitude as Attitude)]),
  );
  const lines = factions.slice(PC + 1).map(({ id, name }) => {
    const cells = rows[id]?.map(({ attitude }) => marks[attitude]) ?? [];
    return `${String(id).padStart(4)} ${name.slice(0, 12).padEnd(12)} ${cells.join("")}`;
  });
  return [dim(" ".repeat(18) + ruler.trimEnd()), lines];
}

function dangling({ dangling, all }: View): Lines {
  if (dangling.length === 0) return false;
  const groups = grouping(dangling, ({ id, resource, kind }) => [id, resource, kind]).sort(([a], [b]) => a.id - b.id);
  const row = (members: readonly [FactionMember, ...FactionMember[]]): string[] => {
    const [{ id, resource, kind }] = members;
    const tags = listed([...new Set(members.map(({ tag }) => tag))], { most: 2 });
    return [`id ${id}`, resource, counted(members.length, kind), tags];
  };
  return [
    "",
    yellow(bold("Ids that name no faction")),
    folded(groups, 12, all, (shown) => columns(shown.map(row))),
    wrapped(
      "These probably become Hostile (untested), and join the wrong faction once the list grows that far. Move them with: modscry factions reassign ID FACTION",
      { indent: 2 },
    ),
  ];
}
