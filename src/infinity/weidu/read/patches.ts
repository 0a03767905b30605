// Statements that read or change the open file.
import { type Content, contentOfText, knownText, NO_CONTENT, type PatchStep, patchedTo } from "./content.ts";
import { assign, cellOf, numberOf, pathOf, stringOf, textOf } from "./evaluate.ts";
import { type Expression, hasOption, withoutOptions } from "./expression.ts";
import { regexpOf } from "./regexp.ts";
import { type Buffer, describeStep, type Handler, type Run } from "./run.ts";
import type { Statement } from "./statements.ts";
import { insertRow, prettyPrint, removeRow, rowsOf, setEntry } from "./table-patches.ts";
import { HOLE, isKnown, withStars } from "./variables.ts";

export function notFollowed(name: string, step: PatchStep, what: string): string {
  const files = withStars(name) === "*" ? "files whose names were not worked out," : withStars(name);
  return `The installer patches ${files} in a way that was not followed (${what}, ${describeStep(step)}).`;
}

function nameOf({ verb, keyword, args }: Statement): string {
  return verb === "CALL" || verb === "EXPAND" ? (args[0]?.token.text ?? keyword) : keyword;
}

export function leaveUnfollowed({ buffer }: Run): void {
  if (buffer && buffer.content.unknown === undefined)
    buffer.content = { ...buffer.content, unknown: notFollowed(buffer.name, buffer.step, nameOf(buffer.step)) };
}

/** Applies patches to some content, and gives the result. */
export function patched(
  run: Run,
  step: Statement,
  name: string,
  content: Content,
  patches: readonly Statement[],
): Content {
  const [outer, buffer] = [run.buffer, { content, name, step, doubt: run.doubt }];
  run.buffer = buffer;
  try {
    for (const patch of patches) {
      buffer.step = patch;
      run.walk([patch]);
    }
  } finally {
    run.buffer = outer;
  }
  return buffer.content;
}

/** The arguments of one patch. A number that is not known is NaN. */
interface Arguments {
  readonly all: readonly Expression[];
  readonly plain: readonly Expression[];
  number(at: number): number;
  text(at: number): string;
}

function argumentsOf(run: Run, { args }: Statement): Arguments {
  const plain = withoutOptions(args);
  return {
    all: args,
    plain,
    number: (at) => numberOf(run, plain[at]) ?? Number.NaN,
    text: (at) => textOf(run, plain[at]),
  };
}

/** A patch that is followed where its arguments are known. `change` gives undefined otherwise. */
function changing(most: number, change: (text: string, args: Arguments, run: Run) => string | undefined): Handler {
  return (run, statement) => {
    const { buffer } = run;
    const [args, before] = [argumentsOf(run, statement), knownText(buffer?.content)];
    const after = before !== undefined && args.plain.length <= most ? change(before, args, run) : undefined;
    if (
      buffer &&
      before !== undefined &&
      statement.verb.startsWith("WRITE_") &&
      args.number(0) >= before.length &&
      isKnown(buffer.name) &&
      after === undefined
    ) {
      const place = { holder: buffer.name, offset: args.number(0), size: before.length };
      run.events.push({ kind: "outside", ...place, step: statement, certain: run.doubt === 0 });
    }
    const isSure = after === before || run.doubt === buffer?.doubt;
    if (!buffer || after === undefined || !isSure || !isKnown(after)) leaveUnfollowed(run);
    else buffer.content = patchedTo(buffer.content, after, buffer.step);
  };
}

function spliced(text: string, at: number, length: number, piece: string): string | undefined {
  return at >= 0 && length >= 0 && at + length <= text.length
    ? text.slice(0, at) + piece + text.slice(at + length)
    : undefined;
}

/** A size from an installer is followed only up to this, so that a typo cannot fill the memory. */
const LONGEST_PIECE = 2 ** 20;

function padded(text: string, size: number): string {
  return isKnown(text) && size >= 0 && size <= LONGEST_PIECE ? text.padEnd(size, "\0").slice(0, size) : HOLE;
}

function writingNumber(size: number): Handler {
  return changing(2, (text, { number }, { variables }) => {
    const at = number(0);
    // WeiDU gives THIS the value that is there, unless the mod has set it.
    const old = at >= 0 ? [...text.slice(at, at + size)] : [];
    const value = old.reduceRight((sum, byte) => (sum << 8) | byte.charCodeAt(0), 0);
    const written = variables.scoped(() => {
      if (old.length === size && variables.get("THIS") === undefined) variables.set("THIS", String(value));
      return number(1);
    });
    const bytes = String.fromCharCode(...[0, 8, 16, 24].slice(0, size).map((shift) => (written >> shift) & 0xff));
    return Number.isNaN(written) ? undefined : spliced(text, at, size, bytes);
  });
}

function writingText(read: typeof textOf, ending = ""): Handler {
  return changing(3, (text, { plain, number }, run) => {
    const piece = plain[2] ? padded(read(run, plain[1]), number(2)) : read(run, plain[1]) + ending;
    return spliced(text, number(0), piece.length, piece);
  });
}

/** Sets the variable at `target` to what is read from the open file. */
function reading(target: number, read: (text: string, args: Arguments) => string | number | undefined): Handler {
  return (run, statement) => {
    const [args, text] = [argumentsOf(run, statement), knownText(run.buffer?.content)];
    assign(run, args.plain[target], text === undefined ? undefined : read(text, args));
  };
}

const areKnown = (...numbers: number[]): true | undefined => !numbers.some(Number.isNaN) || undefined;

// The text gets its number only at the install. Until then the field names none, and no other field is touched.
const say: Handler = (run, statement) => {
  if (run.doubt !== run.buffer?.doubt) return;
  changing(Infinity, (text, { number }) => spliced(text, number(0), 4, "\xff\xff\xff\xff") ?? text)(run, statement);
};

const innerPatch: Handler = (run, statement) => {
  const { verb, args, blocks } = statement;
  const text = textOf(run, args.at(-1));
  const start =
    verb === "INNER_PATCH_FILE"
      ? (run.files.read(pathOf(run, args[0])) ?? run.installation.content(text.toLowerCase()))
      : isKnown(text) && contentOfText(text);
  const result = patched(run, statement, "a string", start || NO_CONTENT, blocks[0] ?? []);
  if (verb === "INNER_PATCH_SAVE") assign(run, args[0], knownText(result));
};

export const PATCHES: Readonly<Record<string, Handler>> = {
  SAY: say,
  SAY_EVALUATED: say,
  WRITE_BYTE: writingNumber(1),
  WRITE_SHORT: writingNumber(2),
  WRITE_LONG: writingNumber(4),
  WRITE_ASCII: writingText(stringOf),
  WRITE_ASCIIE: writingText(textOf),
  WRITE_ASCIIT: writingText(textOf, "\0"),
  INSERT_BYTES: changing(2, (text, { number }) => spliced(text, number(0), 0, padded("", number(1)))),
  DELETE_BYTES: changing(2, (text, { number }) => spliced(text, number(0), number(1), "")),
  EVALUATE_BUFFER: changing(0, (text, _, { variables }) => variables.filledIn(text)),
  REPLACE_TEXTUALLY: changing(3, (text, args) => {
    const [find, replacement] = [0, 1].map((at) =>
      args.plain[2] ? padded(args.text(at), args.number(2)) : args.text(at),
    );
    const regexp = args.plain[2] && /[^\w#\0]/.test(find ?? "") ? undefined : regexpOf(find ?? HOLE, args.all);
    if (!regexp || text.length * (replacement?.length ?? 0) > 2 ** 28) return undefined;
    return text.replace(regexp, (...groups) =>
      (replacement ?? "").replace(/\\([\d\\])/g, (_, group) =>
        group === "\\" ? group : (groups[Number(group)] ?? ""),
      ),
    );
  }),
  SET_2DA_ENTRY: changing(4, (text, { plain, number }, run) => {
    const [row, column, width] = [number(0), number(1), number(2)];
    if (!areKnown(row, column, width)) return undefined;
    const after = setEntry(text, row, column, width, cellOf(run, plain[3]));
    const { name: table, step } = run.buffer as Buffer;
    if (after === undefined && isKnown(table))
      run.events.push({ kind: "no-cell", table, row, column, width, step, certain: run.doubt === 0 });
    return after;
  }),
  INSERT_2DA_ROW: changing(
    3,
    (text, { plain, number }, run) =>
      areKnown(number(1)) && insertRow(text, number(0), number(1), cellOf(run, plain[2])),
  ),
  REMOVE_2DA_ROW: changing(2, (text, { number }) => areKnown(number(0)) && removeRow(text, number(0), number(1))),
  PRETTY_PRINT_2DA: changing(0, prettyPrint),

  READ_ASCII: reading(1, (text, { all, plain, number }) => {
    const [at, size] = [number(0), plain[2] ? number(2) : 8];
    if (hasOption(all, "ELSE") || !(at >= 0 && at + size <= text.length)) return undefined;
    const piece = text.slice(at, at + size);
    return plain[2] && !hasOption(all, "NULL") ? piece : piece.split("\0")[0];
  }),
  READ_2DA_ENTRY: reading(3, (text, { number }) => rowsOf(text, number(2))[number(0)]?.[number(1)]),
  COUNT_2DA_ROWS: reading(1, (text, { number }) => areKnown(number(0)) && rowsOf(text, number(0)).length),
  COUNT_2DA_COLS: reading(0, (text) => rowsOf(text, 0).reduce((most, words) => Math.max(most, words.length), 0)),
  READ_2DA_ENTRIES_NOW(run, statement) {
    const [{ text, number }, table] = [argumentsOf(run, statement), knownText(run.buffer?.content)];
    const rows = table === undefined || Number.isNaN(number(1)) ? undefined : rowsOf(table, number(1));
    for (const [row, words] of rows?.entries() ?? [])
      for (const [column, word] of words.entries()) run.variables.set(`${text(0)}_${row}_${column}`, word);
    run.variables.set(text(0), String(rows?.length ?? HOLE));
    run.variables.set(`$${text(0)}`, HOLE);
  },
  READ_2DA_ENTRY_FORMER(run, statement) {
    const { plain, text, number } = argumentsOf(run, statement);
    const isRead = isKnown(run.variables.get(text(0)) ?? HOLE);
    assign(run, plain[3], isRead ? run.variables.get(`${text(0)}_${number(1)}_${number(2)}`) : undefined);
  },
  INNER_PATCH: innerPatch,
  INNER_PATCH_SAVE: innerPatch,
  INNER_PATCH_FILE: innerPatch,
};
