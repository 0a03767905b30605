import type { Field, Fields } from "../../infinity/field-contents.ts";
import { type Contents, cat, type TableContents } from "../../operations/cat.ts";
import { resourceNamed } from "../../operations/resource-named.ts";
import { addExamples, type Define } from "../command.ts";
import type { Session } from "../session.ts";
import { bold, columns, dim, joinLines, type Lines, printable, printableJson } from "../text.ts";

export const define: Define = (command, session) => {
  command
    .description(
      "Shows a resource as the engine reads it: a table, a talk table, a GFF (as JSON), a CRE, ARE, ITM, STO or SPL, or text.",
    )
    .argument("<name>", "a resource's name, or a file's path")
    .option("--raw", "write its bytes as they are stored")
    .action((argument: string, { raw }: { raw?: boolean }) => {
      const { workspace, name } = session.openFor(argument);
      if (!raw) return show(session, cat(workspace, name));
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

function show(session: Session, contents: Contents): void {
  const { terminal, options } = session;
  if (contents.kind === "gff") terminal.out(terminal.isInteractive ? printableJson(contents.json) : contents.json);
  else if (contents.kind === "table") session.answer(contents, tableLines);
  else if (contents.kind === "fields") session.answer(contents, ({ fields }) => fieldLines(fields));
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

/** Single values first, then each list as a table. */
function fieldLines(fields: Fields): Lines {
  const [values, lists]: [string[][], Lines[]] = [[], []];
  for (const [name, value] of Object.entries(fields))
    if (!isRecordList(value)) values.push([dim(name), fieldText(value)]);
    else lists.push(["", bold(name), recordLines(value)]);
  return [columns(values, { indent: 0 }), lists];
}

function recordLines(records: readonly Fields[]): Lines {
  const names = [...new Set(records.flatMap(Object.keys))].filter((name) =>
    records.some((each) => fieldText(each[name]) !== ""),
  );
  const rows = records.map((record, at) => [dim(String(at)), ...names.map((name) => fieldText(record[name]))]);
  return columns([["", ...names.map(dim)], ...rows], { right: [0] });
}

function isRecordList(value: Field): value is readonly Fields[] {
  return Array.isArray(value) && typeof value[0] === "object";
}

function fieldText(value: Field | undefined): string {
  if (value === null || value === undefined) return "";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value)) return value.map(fieldText).join(", ");
  const { strref, text } = value as Fields;
  return text === undefined ? `#${strref}` : `${text} (#${strref})`;
}
