// 2DA V1.0. Lines 1 to 3 count by position; there is no quoting and there are no comments (IWD2-RE).
import { damaged } from "../../core/errors.ts";
import { withinLimit } from "../../core/limits.ts";
import { type Irregularity, type Row, Table } from "../../core/tables/table.ts";
import { isBlank, refuseLateSignature, refuseOtherSeparator, tableLines, words } from "../../core/tables/text.ts";
import { WESTERN } from "../../core/text.ts";

// biome-ignore format: a table
const XOR_KEY = [
  0x88, 0xa8, 0x8f, 0xba, 0x8a, 0xd3, 0xb9, 0xf5, 0xed, 0xb1, 0xcf, 0xea, 0xaa, 0xe4, 0xb5, 0xfb,
  0xeb, 0x82, 0xf9, 0x90, 0xca, 0xc9, 0xb5, 0xe7, 0xdc, 0x8e, 0xb7, 0xac, 0xee, 0xf7, 0xe0, 0xca,
  0x8e, 0xea, 0xca, 0x80, 0xce, 0xc5, 0xad, 0xb7, 0xc4, 0xd0, 0x84, 0x93, 0xd5, 0xf0, 0xeb, 0xc8,
  0xb4, 0x9d, 0xcc, 0xaf, 0xa5, 0x95, 0xba, 0x99, 0x87, 0xd2, 0x9d, 0xe3, 0x91, 0xba, 0x90, 0xca,
];

const HEADER_LINES = 3;

export function isEncrypted(bytes: Uint8Array): boolean {
  return bytes[0] === 0xff && bytes[1] === 0xff;
}

/** The plain text of a 2DA or IDS file, encrypted or not. */
export function decrypt(bytes: Uint8Array): Uint8Array {
  return isEncrypted(bytes) ? xor(bytes.subarray(2)) : bytes;
}

export function encrypt(plain: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(plain.length + 2).fill(0xff, 0, 2);
  bytes.set(xor(plain), 2);
  return bytes;
}

function xor(bytes: Uint8Array): Uint8Array {
  return Uint8Array.from(bytes, (byte, at) => byte ^ (XOR_KEY[at % XOR_KEY.length] ?? 0));
}

export function parseInfinityTable(bytes: Uint8Array, encoding: string = WESTERN): Table {
  withinLimit("tableBytes", bytes.length);
  const irregularities: Irregularity[] = [];
  const lines = tableLines(decrypt(bytes), encoding, irregularities);
  if (isEncrypted(bytes)) irregularities.push({ kind: "encrypted", line: 1 });
  refuseLateSignature(lines);
  if (lines.length < HEADER_LINES)
    throw damaged("The table is cut short: it needs a signature, a default value and a line of column names.", {
      line: lines.length,
      remedy: "Add those three lines, unless it is a list that only an installer reads.",
    });

  const [signature = [], [defaultValue = ""] = [], columns = []] = lines.slice(0, HEADER_LINES).map(words);
  const isSigned = /2DA/i.test(signature[0] ?? "");
  if (isSigned) refuseOtherSeparator(columns, HEADER_LINES);
  if (signature.join(" ") !== "2DA V1.0")
    irregularities.push({ kind: isSigned ? "odd-signature" : "no-signature", line: 1 });

  const rows: Row[] = [];
  const lastLine = lines.findLastIndex((text) => !isBlank(text)) + 1;
  for (let line = HEADER_LINES + 1; line <= lastLine; line++) {
    const text = lines[line - 1] ?? "";
    const written = words(text);
    const label = written.shift();
    if (label === undefined) irregularities.push({ kind: "blank-line", line });
    else {
      if (/^[ \t]/.test(text)) irregularities.push({ kind: "indented-row", line });
      rows.push({ index: rows.length, label, line, written });
      withinLimit("tableCells", rows.length * columns.length);
    }
  }
  return new Table({
    dialect: "infinity",
    default: defaultValue,
    columns,
    headerLine: HEADER_LINES,
    rows,
    irregularities,
  });
}
