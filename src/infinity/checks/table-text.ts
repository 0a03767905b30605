// How a 2DA V1.0 is laid out. Where IWD2-RE and GemRB read a line differently, the layout is worth a warning.
import { BLANK_LINE, REPEATED_LABEL, SHAPE_RULES, shapeFaults } from "../../core/checks/table-shape.ts";
import { damaged } from "../../core/errors.ts";
import type { Check, Fault, Rule } from "../../core/finding.ts";
import type { Resource } from "../../core/layer.ts";
import { groupBy } from "../../core/maps.ts";
import { extensionOf } from "../../core/paths.ts";
import type { Irregularity, Table } from "../../core/tables/table.ts";
import { words } from "../../core/tables/text.ts";
import { latin1 } from "../../core/text.ts";
import type { Workspace } from "../../core/workspace.ts";
import { decrypt } from "../formats/table.ts";
import { isComment } from "../references.ts";

const NO_SIGNATURE: Rule = {
  id: "table/no-signature",
  severity: "warning",
  summary: "A table has no 2DA line, so its first three lines are lost to the header. A note in a mod's folder.",
};
const BLANK_HEADER: Rule = {
  id: "table/blank-header",
  severity: "warning",
  summary: "The line for the default value, or that for the column names, is blank or left out.",
};
const INDENTED_ROW: Rule = {
  id: "table/indented-row",
  severity: "warning",
  summary: "A row starts with a blank, which may move each of its cells one column to the right.",
};
const COMMENT: Rule = {
  id: "table/comment",
  severity: "warning",
  summary: "A line looks like a comment, but the game has none and reads it as a row.",
};
const ENCRYPTED: Rule = { id: "table/encrypted", severity: "note", summary: "A table is encrypted." };
const VARIABLE: Rule = {
  id: "table/variable",
  severity: "note",
  summary: "A cell holds a WeiDU %variable%, so its value is not known before installation.",
};

const ODDITIES: Partial<Record<Irregularity["kind"], Omit<Fault, "cause">>> = {
  "blank-line": {
    rule: BLANK_LINE,
    message: "This blank line may count as a row (IWD2-RE; GemRB skips it), which would shift the rows below.",
    hint: "Delete it.",
  },
  "indented-row": {
    rule: INDENTED_ROW,
    message: "This row is indented, so the game may take its label for its first cell (IWD2-RE).",
    hint: "Start it at the left edge.",
  },
  encrypted: { rule: ENCRYPTED, message: "It is encrypted, which the game allows.", hint: "modscry cat shows it." },
};

export const tableText: Check = {
  rules: [...SHAPE_RULES, NO_SIGNATURE, BLANK_HEADER, INDENTED_ROW, COMMENT, ENCRYPTED, VARIABLE],
  reads: (name) => extensionOf(name) === "2da",
  *inspect(resource, workspace) {
    const { name, layer } = resource;
    const table = workspace.parse(resource, workspace.engine.parseTable);
    if (table.irregularities.some(({ kind }) => kind === "no-signature")) {
      const message = "It has no signature, so the game would take its first three lines for the header.";
      const hint = "If the game reads it, add the three header lines. A list for the installer is fine as it is.";
      yield {
        rule: NO_SIGNATURE,
        line: 1,
        message,
        hint,
        cause: name,
        ...(layer.role === "mod" && { severity: "note" }),
      };
      if (layer.role === "mod") return;
    }
    // The game loads no name this long, so in a mod it is the installer's own table, or a template.
    const isInstallers = layer.role === "mod" && name.length > "12345678.2da".length;
    if (layer.role !== "mod" && table.columns.length + table.rows.length === 0)
      throw damaged("The table is cut short: it has neither column names nor rows.");
    const header = [...lostDefault(resource, workspace), ...headerFaults(table, name)];
    for (const fault of [...header, ...shapeFaults(table, name), ...rowFaults(table, name)])
      yield isInstallers ? { ...fault, severity: "note" } : fault;
  },
};

function* lostDefault(resource: Resource, workspace: Workspace): Generator<Fault> {
  const [, second = ""] = latin1(decrypt(workspace.read(resource).subarray(0, 512))).split("\n");
  if (words(second).length < 2) return;
  const message =
    "Line 2 has several words, where the game wants one default value. If they are the column names, the first row is taken for those, and lost.";
  yield {
    rule: BLANK_HEADER,
    line: 2,
    message,
    hint: "Put the default value, such as * or 0, alone on line 2.",
    cause: resource.name,
  };
}

function* headerFaults(table: Table, cause: string): Generator<Fault> {
  if (table.default === "") {
    const message = "Line 2 is blank, so a missing cell reads as empty text.";
    yield { rule: BLANK_HEADER, line: 2, message, hint: "Put the default value there, such as * or 0.", cause };
  }
  if (table.columns.length === 0) {
    const message = "Line 3 is blank, so the table has no columns and every cell reads as the default.";
    yield {
      rule: BLANK_HEADER,
      line: 3,
      message,
      hint: "The column names must be on line 3.",
      cause: `${cause} columns`,
    };
  }
}

function* rowFaults(table: Table, name: string): Generator<Fault> {
  for (const { kind, line } of table.irregularities) {
    const fault = ODDITIES[kind];
    if (fault) yield { ...fault, line, cause: name };
  }
  const uses = groupBy(table.rows, ({ label }) => label);
  for (const row of table.rows) {
    const { label, line } = row;
    const first = table.findRow(label) ?? row;
    if (isComment(label)) {
      const message = "The game has no comments, so it reads this line as a row.";
      yield { rule: COMMENT, line, message, hint: "Delete it.", cause: name };
    } else if (first !== row) {
      const message = `The label ${label} is also on line ${first.line}, and a look-up by label finds only that one.`;
      const hint = "Rename or remove it, unless the table is read by position.";
      // Rows that agree give the same answer, and labels that count or serve as filler show a table read by position.
      const isHarmless =
        first.written.join(" ") === row.written.join(" ") || /^\d+$/.test(label) || (uses.get(label)?.length ?? 0) > 2;
      const severity = isHarmless ? "note" : "warning";
      yield { rule: REPEATED_LABEL, severity, line, message, hint, cause: `${name} row ${label.toLowerCase()}` };
    }
    const variable = [label, ...row.written].find((cell) => /%\w+%/.test(cell ?? ""));
    if (variable) {
      const message = `${variable} is for the installer to fill in, so it was not checked.`;
      yield { rule: VARIABLE, line, message, hint: "Check the installed game as well.", cause: name };
    }
  }
}
