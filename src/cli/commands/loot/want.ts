// `loot --want`.
import { ModscryError } from "../../../core/errors.ts";
import { percent } from "../../../core/numbers.ts";
import { counted, listed } from "../../../core/words.ts";
import type { Workspace } from "../../../core/workspace.ts";
import type { ReadingId } from "../../../infinity/loot/readings.ts";
import { type WantedOdds, wantedOdds, wantedOddsMod } from "../../../infinity/loot/want/wanted-odds.ts";
import type { Want } from "../../../infinity/loot/want/wishes.ts";
import { libraryPath } from "../../../node/disk-files.ts";
import { folded } from "../../answer-text.ts";
import { type CreateOptions, createFiles } from "../../edit.ts";
import type { Session } from "../../session.ts";
import { columns, dim, green, type Lines, wrapped } from "../../text.ts";
import { changeLines } from "./changes-text.ts";
import { headline, provenanceText, section, titled } from "./words.ts";

export interface WantFlags extends CreateOptions {
  readonly want?: readonly string[];
  readonly insteadOf?: readonly string[];
  readonly output?: string;
  readonly reading?: ReadingId;
  readonly all?: boolean;
}

export function answerWant(session: Session, workspace: Workspace, name: string, flags: WantFlags): void {
  const { want = [], insteadOf, output, reading, all = false } = flags;
  const answer = wantedOdds(workspace, name, { wants: want.map(wantOf), insteadOf, reading });
  const isWritten = output !== undefined && answer.cells.length > 0;
  const outputs = isWritten ? wantedOddsMod(workspace, answer, libraryPath(output).replace(/\/+$/, "")) : [];
  if (isWritten) createFiles(session, `Write the mod ${output}.`, outputs, flags);
  session.answer({ ...answer, files: outputs.map(({ file }) => file) }, (shown) => [
    wantText(shown, all),
    "",
    isWritten
      ? wrapped(`Wrote ${listed(shown.files)}. Put its folder in the game's, and install it with WeiDU.`).map(green)
      : `Nothing was written.${answer.cells.length > 0 ? " Add -o FOLDER to write this as a WeiDU mod." : ""}`,
  ]);
}

function wantOf(typed: string): Want {
  const [item, chance] = typed.split(/=(.*)/s);
  if (item && chance) return { item, chance };
  throw new ModscryError("usage", `"${typed}" is not an item with a chance.`, { remedy: "Write it as ring06=5%." });
}

function wantText(answer: WantedOdds, all: boolean): Lines {
  const { subject, wants, cells, changes } = answer;
  const odds = wants.map(({ item, name, after }) => `${titled(name, item)} ${percent(after)} of the time`);
  const missed = wants.flatMap(({ wanted, after }) => (wanted === after ? [] : `${percent(wanted)} (${wanted})`));
  const [own, ...others] = changes;
  const sentences = [
    cells.length > 0
      ? `With ${counted(cells.length, "cell")} changed, ${subject} gives ${listed(odds)}.`
      : `${subject} gives ${listed(odds)} already.`,
    missed.length > 0 && `No cells were found for exactly ${listed(missed)}.`,
    others.length > 0 &&
      `It also changes ${listed(
        others.map((each) => each.subject),
        { most: 8 },
      )}.`,
  ];
  const rows = cells.map(({ table, rowLabel, columnName, before, after }) => [
    dim(`${table}.2da`),
    `row ${rowLabel}, column ${columnName}`,
    before,
    "→",
    after,
  ]);
  return [
    headline(sentences.filter(Boolean).join(" "), answer),
    rows.length > 0 && section("Cells:", columns(rows)),
    own && changeLines(own, 20, all),
    folded(others, 6, all, (shown) => shown.map((change) => changeLines(change, 6, all))),
    provenanceText(answer),
  ];
}
