import { groupBy } from "../../core/maps.ts";
import { extensionOf } from "../../core/paths.ts";
import { counted } from "../../core/words.ts";
import { type Blame, blame, describeSetter } from "../../infinity/weidu/blame.ts";
import { describeComponent } from "../../infinity/weidu/installed/log.ts";
import type { Setter } from "../../infinity/weidu/installed/setters.ts";
import { resourceNamed } from "../../operations/resource-named.ts";
import { folded } from "../answer-text.ts";
import { addExamples, type Define } from "../command.ts";
import { bold, columns, dim, type Lines, wrapped, yellow } from "../text.ts";

const SHOWN = 12;

export const define: Define = (command, session) => {
  command
    .description("Shows which WeiDU components touched a resource, and which of them last set each cell or field.")
    .argument("<name>", "a resource's name, or the path of a file in override")
    .option("--all", "list every cell or field")
    .action((argument: string, { all = false }: { all?: boolean }) => {
      const { workspace, name } = session.openFor(argument, { engine: "infinity", name: "WeiDU" });
      // A file that a component deleted still has a history.
      const resource = extensionOf(name) === "" ? resourceNamed(workspace, name).name : name;
      session.answer(blame(workspace, resource), (answer) => blameText(answer, all));
    });
  addExamples(command, 'blame rndtreas.2da --in "C:\\Games\\BG2"', "blame sw1h01.itm --all");
};

function blameText({ resource, history, cells, fields, removals = [], notes }: Blame, all: boolean): Lines {
  const values = [
    ...(cells ?? []).map((cell) => ({ setter: cell, row: [`row ${cell.row}`, `column ${cell.column}`, cell.value] })),
    ...(fields ?? []).map((field) => ({ setter: field, row: [field.path, field.value] })),
  ];
  const groups = [...groupBy(values, ({ setter }) => describeSetter(setter))];
  const place = ([, [{ setter }]]: (typeof groups)[number]): number =>
    history.findIndex(({ tp2, component }) => tp2 === setter.tp2 && component === setter.component);
  const doubtful = [...values.map(({ setter }) => setter), ...removals].filter(({ certain }) => !certain);
  const guess = doubtful.some(({ tp2 }) => tp2 !== null) ? ' "Probably" rests on what the installers say today.' : "";
  const by = (who: string, { certain }: Setter): string =>
    certain ? ` by ${bold(who)}` : `, ${yellow(who.replace(" ", " by "))}`;
  return [
    history.length === 0
      ? `WeiDU has no record that a component touched ${bold(resource)}.`
      : [`${counted(history.length, "component")} touched ${bold(resource)}, in this order:`, ""],
    columns(
      history.map((entry) => [
        [entry.action, entry.otherName && `(${entry.otherName})`].filter(Boolean).join(" "),
        describeComponent(entry),
      ]),
    ),
    groups
      .sort((a, b) => place(b) - place(a))
      .map(([who, own]) => [
        "",
        `${counted(own.length, cells ? "cell" : "field")} last set${by(who, own[0].setter)}:`,
        folded(own, SHOWN, all, (shown) => columns(shown.map(({ row }) => row))),
      ]),
    [...groupBy(removals, describeSetter)].map(([who, own]) => [
      "",
      `Removed${by(who, own[0])}:`,
      folded(own, SHOWN, all, (shown) => columns(shown.map(({ removed }) => [removed]))),
    ]),
    doubtful.length + notes.length > 0 && "",
    doubtful.length > 0 && wrapped(`No backup lies between the uncertain changes.${guess}`).map(dim),
    notes.map((note) => wrapped(note).map(dim)),
  ];
}
