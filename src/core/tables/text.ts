// What the readers of both 2DA dialects share: from bytes to lines, and the mishaps of saving a table.
import { attempt, damaged, gitConflict } from "../errors.ts";
import type { Resource } from "../layer.ts";
import { LIMITS, withinLimit } from "../limits.ts";
import { extensionOf } from "../paths.ts";
import { decodeFile, latin1 } from "../text.ts";
import type { Irregularity } from "./table.ts";

/** The lines of a table. Irregularities of its encoding and line ends are added to `irregularities`. */
export function tableLines(bytes: Uint8Array, encoding: string, irregularities: Irregularity[]): string[] {
  withinLimit("tableBytes", bytes.length);
  const start = latin1(bytes.subarray(0, 3));
  if (start === "\xef\xbb\xbf") irregularities.push({ kind: "bom", line: 1 });
  if (/^(\xff\xfe|\xfe\xff)/.test(start)) irregularities.push({ kind: "utf-16", line: 1 });

  const text = decodeFile(bytes, encoding);
  if (text.trim() === "") throw damaged("The file is empty.");
  if (text.includes("\0"))
    throw damaged("This is not a 2DA table: it holds binary data.", {
      remedy: "If it was saved as Unicode, save it again as ANSI text.",
    });

  const onlyCarriageReturns = !text.includes("\n") && text.trimEnd().includes("\r");
  if (onlyCarriageReturns) irregularities.push({ kind: "cr-line-ends", line: 1 });
  const lines = text.split(onlyCarriageReturns ? "\r" : "\n", LIMITS.tableRows.most + 1);
  withinLimit("tableRows", lines.length);
  withinLimit(
    "tableLineBytes",
    lines.reduce((longest, line) => Math.max(longest, line.length), 0),
  );
  // A cell takes two characters at least, so only a very large table need be counted before its cells are made.
  if (text.length > LIMITS.tableCells.most * 2) withinLimit("tableCells", wordCount(text));
  const conflict = lines.findIndex((line) => line[0] === "<" && /^<{3,} /.test(line));
  if (conflict >= 0) throw gitConflict({ line: conflict + 1 });
  return lines;
}

/** Splits at spaces, tabs and carriage returns, but not at a no-break space, which the engines take for a letter. */
export function words(line: string): string[] {
  return line.match(/[^ \t\r]+/g) ?? [];
}

function wordCount(text: string): number {
  let count = 0;
  for (let at = 0, wasBlank = true; at < text.length; at++) {
    const isBlank = text.charCodeAt(at) <= 0x20;
    if (wasBlank && !isBlank) count++;
    wasBlank = isBlank;
  }
  return count;
}

export function isBlank(line: string): boolean {
  return !/[^ \t\r]/.test(line);
}

/** A title or empty rows above the signature shift a table's whole header. */
export function refuseLateSignature(lines: readonly string[]): void {
  const at = lines.slice(0, 20).findIndex((line) => /^[\s"]*2DA[\s,;"]+V\d/i.test(line));
  if (at > 0)
    throw damaged("The 2DA signature must be on line 1, or the game misreads the table.", {
      line: at + 1,
      remedy: "Delete the lines above it.",
    });
}

/** A spreadsheet saves the header as one word, joined by its separator. */
export function refuseOtherSeparator(columns: readonly string[], line: number): void {
  const separator =
    /^[,;|]/.exec(columns[0] ?? "")?.[0] ?? (columns.length === 1 && /[,;|]/.exec(columns.join(""))?.[0]);
  if (separator)
    throw damaged(`The columns are separated by "${separator}", but the game splits only at spaces and tabs.`, {
      line,
      remedy: "Separate them with spaces. If this came from a spreadsheet, see modscry convert --help.",
    });
}

/** Mods give the ending .2da to lists that only their installer reads. Those have text, but no signature. */
export function isInstallerList(resource: Resource): boolean {
  if (resource.layer.role !== "mod" || extensionOf(resource.name) !== "2da") return false;
  const start = attempt(() => latin1(resource.read().subarray(0, 512)));
  return typeof start === "string" && start !== "" && !/2DA|\0/i.test(start);
}
