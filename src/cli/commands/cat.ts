import { type Field, type Fields, fieldText } from "../../infinity/records/fields.ts";
import type { SummaryLine } from "../../infinity/records/summary-lines.ts";
import { type Contents, cat, type TableContents } from "../../operations/cat.ts";
import { resourceNamed } from "../../operations/resource-named.ts";
import { addExamples, type Define } from "../command.ts";
import type { Session } from "../session.ts";
import { bold, columns, dim, joinLines, type Lines, printable, printableJson } from "../text.ts";

export const define: Define = (command, session) => {
  command
    .description(
      "Shows a resource as the engine reads it: a table, a talk table, a GFF (as JSON), an Infinity Engine item, spell, creature or other record, a compiled script, or text.",
    )
    .argument("<name>", "a resource's name, or a file's path")
    .option("--all", "show every field of a record, not its summary")
    .option("--raw", "write its bytes as they are stored")
    .action((argument: string, { raw, all = false }: { raw?: boolean; all?: boolean }) => {
      const { workspace, name } = session.openFor(argument);
      if (!raw) return show(session, cat(workspace, name), all);
      if (session.terminal.isInteractive)
        command.error("error: Raw bytes can garble a terminal. Send them to a file with >.");
      session.terminal.out(workspace.read(resourceNamed(workspace, name)));
    });
  addExamples(
    command,
    'cat rndtreas --in "C:\\Games\\BG2"',
    "cat guard.utc --in mymodule.mod",
    "cat mytalk.tlk --json",
  );
};

function show(session: Session, contents: Contents, all: boolean): void {
  const { terminal, options } = session;
  if (contents.kind === "gff") terminal.out(terminal.isInteractive ? printableJson(contents.json) : contents.json);
  else if (contents.kind === "table") session.answer(contents, tableLines);
  else if (contents.kind === "fields")
    session.answer(contents, ({ fields, summary }) =>
      all ? columns(fieldRows(fields, ""), { indent: 0 }) : summaryLines(summary),
    );
  else if (contents.kind === "talk")
    session.answer(contents, ({ entries }) =>
      columns(
        entries.filter(({ text }) => text !== "").map(({ id, text }) => [dim(String(id)), text]),
        { right: [0], indent: 0 },
      ),
    );
  else if (options.json) session.answer(contents, () => []);
  else
    terminal.out(
      joinLines(
        contents.text
          .trimEnd()
          .split(/\r?\n/)
          .map((line) => line.split("\t").map(printable).join("\t")),
      ),
    );
}

/** Aurora ignores a row's label, so its true number is shown, with the label beside it where the two differ. */
function tableLines({ dialect, columns: names, rows, default: fallback }: TableContents): Lines {
  const rowName = (label: string, index: number): string =>
    dialect === "infinity" || label === String(index)
      ? label
      : `${index} (${label === "" ? "blank line" : `labelled ${label}`})`;
  const cellText = (cell: string | null): string =>
    cell === null ? dim("****") : /^$| /.test(cell) ? `"${cell}"` : cell;
  return [
    columns(
      [
        ["", ...names.map(bold)],
        ...rows.map(({ label, cells }, index) => [rowName(label, index), ...cells.map(cellText)]),
      ],
      { indent: 0 },
    ),
    fallback !== null && dim(`Default: ${cellText(fallback)}`),
  ];
}

function summaryLines(summary: readonly SummaryLine[]): Lines {
  return [
    columns(
      summary.map(({ label, text }) => [dim(label), text]),
      { indent: 0 },
    ),
    "",
    dim("Add --all for every field."),
  ];
}

/** Each value beside its path, which is how `set` and `diff` name it. */
function fieldRows(field: Field | undefined, path: string): string[][] {
  if (typeof field !== "object" || field === null) return [[dim(path), fieldText(field)]];
  if (Array.isArray(field))
    return field.some((each) => typeof each === "object")
      ? field.flatMap((each, at) =>
          each === null ? [] : fieldRows(each, isSingleValue(each) ? `${path}.${at}` : `${path}[${at}]`),
        )
      : [[dim(path), fieldText(field)]];
  const fields = field as Fields;
  if (isSingleValue(fields)) return [[dim(path), fields.name ? `${fields.value} (${fields.name})` : fieldText(fields)]];
  return Object.keys(fields).flatMap((label) => fieldRows(fields[label], path ? `${path}.${label}` : label));
}

/** Text, or a number with its name. */
function isSingleValue(fields: Fields): boolean {
  return /^(strref|value)$/.test(Object.keys(fields)[0] ?? "");
}
