// 2DA V2.0. A row's number is its position: the label at its start is ignored (BioWare, nwn.wiki).
import { damaged } from "../../core/errors.ts";
import { withinLimit } from "../../core/limits.ts";
import { type Oddity, type Row, Table } from "../../core/table.ts";
import { isBlank, refuseLateSignature, refuseOtherSeparator, tableLines, words } from "../../core/table-text.ts";
import { WESTERN } from "../../core/text.ts";

export const EMPTY_CELL = "****";

export function parseAuroraTable(bytes: Uint8Array, encoding: string = WESTERN): Table {
  const oddities: Oddity[] = [];
  const lines = tableLines(bytes, encoding, oddities);
  readSignature(lines, oddities);
  const nextFilled = (from: number): number => lines.findIndex((text, at) => at >= from && !isBlank(text));

  let header = nextFilled(1);
  const defaultLine = /^\s*DEFAULT:(.*)/is.exec(lines[header] ?? "");
  if (defaultLine) header = nextFilled(header + 1);
  if (header < 0) throw damaged("The table is cut short: it has no line of column names.", { line: lines.length });
  const columns = tokens(lines[header] ?? "");
  refuseOtherSeparator(columns, header + 1);

  const rows: Row[] = [];
  let cells = 0;
  const last = lines.findLastIndex((text) => !isBlank(text));
  for (let at = nextFilled(header + 1); at > 0 && at <= last; at++) {
    const [text, line] = [lines[at] ?? "", at + 1];
    const written: (string | null)[] = tokens(text);
    const label = written.shift();
    if (label === undefined) oddities.push({ kind: "blank-line", line });
    if (text.includes('"') && text.split('"').length % 2 === 0) oddities.push({ kind: "unclosed-quote", line });
    for (let column = 0; column < written.length; column++) written[column] = cellOf(written[column]);
    rows.push({ index: rows.length, label: label ?? "", line, written });
    cells += Math.max(written.length, columns.length);
    withinLimit("tableCells", cells);
  }
  const defaultValue = cellOf(tokens(defaultLine?.[1] ?? "")[0]);
  return new Table({ dialect: "aurora", default: defaultValue, columns, headerLine: header + 1, rows, oddities });
}

function readSignature(lines: readonly string[], oddities: Oddity[]): void {
  const signature = words(lines[0] ?? "").join(" ");
  if (signature === "2DA V2.0") return;
  refuseLateSignature(lines);
  if (signature.toUpperCase() === "2DA V2.0") oddities.push({ kind: "odd-signature", line: 1 });
  else {
    if (/^"?2DA[\s,;"]+V2/i.test(signature)) refuseOtherSeparator([signature], 1);
    throw damaged('This is not a Neverwinter Nights table: its first line must be "2DA V2.0".', {
      line: 1,
      remedy: /^2DA V1/i.test(signature)
        ? "It is from the Infinity Engine."
        : "Add that line, and a blank one after it.",
    });
  }
}

/** Quotes group words and are dropped. There is no escape, and an unclosed one runs to the end of the line. */
function tokens(line: string): string[] {
  if (!line.includes('"')) return words(line);
  return (line.match(/(?:[^ \t\r"]+|"[^"]*"?)+/g) ?? []).map((token) => token.replace(/["\r]/g, ""));
}

function cellOf(token: string | null | undefined): string | null {
  return !token || token === EMPTY_CELL ? null : token;
}
