import { Factions, parseFactions } from "../../aurora/factions/loaded.ts";
import { mergeFactions } from "../../aurora/factions/merge.ts";
import type { FactionTable, Reputation } from "../../aurora/factions/table.ts";
import { readFactionTable, writeFactionTable } from "../../aurora/factions/table-gff.ts";
import { isBinaryGff } from "../../aurora/formats/gff/binary.ts";
import { editGff } from "../../aurora/formats/gff/edit.ts";
import { parseGff } from "../../aurora/formats/gff/read.ts";
import { inFile } from "../../core/errors.ts";
import { Clashes, type Preference } from "../../core/merging/three-way.ts";
import { latin1 } from "../../core/text.ts";
import { encodingOf, type NamedBytes, parsed } from "../files/file-kind.ts";
import type { Copies, Draft, DraftOptions } from "./draft.ts";

/** Up to this many entries that are in question stay where they are. */
const FEW = 4;

/** For a GFF in either form. */
export function isFactionFile({ bytes }: NamedBytes): boolean {
  return /^FAC |"__data_type"\s*:\s*"FAC /.test(latin1(isBinaryGff(bytes) ? bytes.subarray(0, 4) : bytes));
}

export function factionDraft({ base, sides }: Copies, options: DraftOptions, clashes: Clashes): Draft {
  const [[ours], encoding] = [sides, encodingOf(options)];
  const original = parsed(ours, (bytes) => parseGff(bytes, encoding));
  const factionsIn = (file: NamedBytes) => parsed(file, (bytes) => parseFactions(bytes, encoding));
  const own = inFile(ours.name, () => new Factions(readFactionTable(original)));
  const copies = sides.map((side) => ({ name: side.name, content: side === ours ? own : factionsIn(side) }));
  const common = base ? factionsIn(base) : new Factions({ factions: [], reputations: [] });
  const { table, numbers, aliases } = mergeFactions(common, copies, clashes);
  const leaning = (lean: Preference): FactionTable =>
    lean === options.lean ? table : mergeFactions(common, copies, new Clashes({ ...options, lean })).table;
  const bytes = (): Uint8Array => {
    const arranged = options.lean ? withRivalEntriesLast(table, leaning("ours"), leaning("theirs")) : table;
    return inFile(ours.name, () => editGff(ours.bytes, original, writeFactionTable(arranged, original), encoding));
  };
  return {
    kind: "factions",
    engine: "aurora",
    numbering: { kind: "faction", scope: "", offset: 0, copies: numbers, aliases },
    bytes,
  };
}

/** A faction's entries lie all over the list, whose order means nothing. Together at its end, they make one hunk. */
function withRivalEntriesLast(table: FactionTable, ours: FactionTable, theirs: FactionTable): FactionTable {
  const keyOf = ({ perceiver, subject, value }: Reputation): string => `${perceiver} ${subject} ${value}`;
  const inTheirs = new Set(theirs.reputations.map(keyOf));
  const common = ours.reputations.filter((entry) => inTheirs.has(keyOf(entry)));
  const { length } = ours.reputations;
  if (length === theirs.reputations.length && length - common.length <= FEW) return table;
  const inCommon = new Set(common.map(keyOf));
  return { ...table, reputations: [...common, ...table.reputations.filter((entry) => !inCommon.has(keyOf(entry)))] };
}
