import { type Contents, cat, type TableContents } from "../../operations/cat.ts";
import { resourceNamed } from "../../operations/resource-named.ts";
import { addExamples, type Define } from "../command.ts";
import type { Session } from "../session.ts";
import { bold, columns, dim, joinLines, type Lines, printable, printableJson } from "../text.ts";

export const define: Define = (command, session) => {
  command
    .description("Shows a resource as the engine reads it: a table, a talk table, a GFF (as JSON) or text.")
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
