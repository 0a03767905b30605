import { type FactionDetail, type Relation, showFaction } from "../../../aurora/factions/detail.ts";
import type { Standing } from "../../../aurora/factions/overview.ts";
import { PC } from "../../../aurora/factions/table.ts";
import { counted } from "../../../core/words.ts";
import { provenance } from "../../answer-text.ts";
import { addExamples, type Define } from "../../command.ts";
import { bold, columns, dim, type Lines, wrapped, yellow } from "../../text.ts";
import { FACTIONS, feelingText, grouping } from "./words.ts";

export const define: Define = (command, session) => {
  command
    .description("Shows one faction: both directions of each feeling, and every member with its area.")
    .argument("<name>", "a faction's name or id")
    .action((name: string) => {
      session.answer(showFaction(session.open(FACTIONS), name), (answer) => [
        wrapped(headline(answer)),
        answer.sentences.map((sentence) => wrapped(sentence)),
        "",
        relations(answer),
        members(answer),
        provenance([answer.source], answer.notes),
      ]);
    });
  addExamples(command, "factions show Smugglers --in mymodule.mod", "factions show 17");
};

function headline({ id, name, blueprints, placed, relations }: FactionDetail): string {
  const attitude = relations[PC]?.feels?.attitude;
  const size = `has ${counted(blueprints, "blueprint")} and ${counted(placed, "placed object")}`;
  return `${name}, faction ${id}, ${attitude ? `is ${attitude} to players, and ` : ""}${size}.`;
}

function relations({ id: own, label, relations }: FactionDetail): Lines {
  const cell = (standing: Standing | null): string => (standing ? feelingText(standing) : "");
  const remark = ({ id, oneWay }: Relation): string => (oneWay ? yellow("one way") : id === own ? dim("itself") : "");
  const heading = ["Id", "Faction", `${label} feels`, `Feels about ${label}`].map(bold);
  const rows = relations.map((each) => [
    String(each.id),
    each.label,
    cell(each.feels),
    cell(each.isFelt),
    remark(each),
  ]);
  return columns([heading, ...rows], { right: [0] });
}

function members({ members }: FactionDetail): Lines {
  const alike = grouping(members, ({ resource, kind, tag, name }) => [resource, kind, tag, name]);
  const rows = alike
    .sort(([a], [b]) => Number(a.area !== null) - Number(b.area !== null))
    .map(([{ area, resource, kind, tag, name }, ...others]) => [
      area ?? dim("blueprint"),
      area === null ? resource : tag,
      others.length > 0 ? counted(others.length + 1, kind) : kind,
      name,
    ]);
  return rows.length > 0 && ["", columns([["Area", "Member", "Kind", "Name"].map(bold), ...rows])];
}
