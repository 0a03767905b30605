// WeiDU's patches for tables (tppatch.ml, tpaction.ml). To them a table is lines of words: its header counts too, and
// a row is any line with enough words. Each gives undefined where WeiDU would fail.

/** OCaml's `Str.split` drops one separator at each end. */
function linesOf(text: string): string[] {
  return text.split(/[\r\n]+/).filter((line) => line !== "");
}

function wordsOf(line: string): string[] {
  return line.match(/[^ \t]+/g) ?? [];
}

export function rowsOf(text: string, width: number): string[][] {
  return linesOf(text)
    .map(wordsOf)
    .filter((words) => words.length >= width);
}

/** The position among all lines of the row with this number. */
function lineOfRow(lines: readonly string[], row: number, width: number): number {
  let left = row;
  return lines.findIndex((line) => wordsOf(line).length >= width && left-- === 0);
}

export function setEntry(text: string, row: number, column: number, width: number, value: string): string | undefined {
  const lines = [...text.matchAll(/[^\r\n]+/g)];
  const line =
    lines[
      lineOfRow(
        lines.map(([each]) => each),
        row,
        width,
      )
    ];
  const words = [...(line?.[0].matchAll(/[^ \t]+/g) ?? [])];
  // WeiDU counts the gaps before a cell, so in an indented line it writes one cell to the left.
  const word = words[column] && words[column > 0 && words[0]?.index !== 0 ? column - 1 : column];
  if (!line || !word) return undefined;
  const start = line.index + word.index;
  return text.slice(0, start) + value + text.slice(start + word[0].length);
}

export function insertRow(text: string, row: number, width: number, value: string): string | undefined {
  const lines = linesOf(text);
  const at = rowsOf(text, width).length === row ? lines.length : lineOfRow(lines, row, width);
  return at < 0 ? undefined : joined(lines.toSpliced(at, 0, value));
}

export function removeRow(text: string, row: number, width: number): string | undefined {
  const lines = linesOf(text);
  const at = lineOfRow(lines, row, width);
  // It fails only where no line at all is wide enough.
  return lineOfRow(lines, 0, width) < 0 ? undefined : joined(lines.filter((_, each) => each !== at));
}

export function appendRows(text: string, rows: string, keepsLineEnds: boolean): string {
  const ended = (part: string): string => (part.endsWith("\r\n") ? part : `${part}\r\n`);
  return keepsLineEnds ? ended(text) + ended(rows) : `${`${text}\r\n`.replace(/[\r\n]+/g, "\r\n")}${rows}\r\n`;
}

/** One cell for each line of the file. `$` leaves a line as it is, as do the first `skipped`. */
export function appendColumn(text: string, cells: string, skipped: number): string | undefined {
  const [lines, given] = [linesOf(text), wordsOf(cells)];
  if (lines.length !== given.length + Math.max(0, skipped)) return undefined;
  const cellOf = (at: number): string => (given[at - Math.max(0, skipped)] ?? "").replace(/^\$$/, "");
  return joined(lines.map((line, at) => `${line} ${cellOf(at)}`));
}

/** Only the cells and the lines are as WeiDU leaves them, not the spaces between. */
export function prettyPrint(text: string): string {
  return joined(linesOf(text).map((line, at) => (at === 2 ? " " : "") + wordsOf(line).join(" ")));
}

function joined(lines: readonly string[]): string {
  return lines.map((line) => `${line}\r\n`).join("");
}
