import { counted, grouped, listed } from "../../../core/words.ts";
import { exportWithNeeds } from "../../../operations/references/export.ts";
import { createFiles } from "../../edit.ts";
import type { Session } from "../../session.ts";
import { bold, columns, wrapped } from "../../text.ts";
import { unseenLines } from "./text.ts";

export function writeExport(session: Session, target: string, file: string, force: boolean | undefined): void {
  const archive = exportWithNeeds(session.open(), target, file);
  createFiles(session, `Export ${target} to ${file}.`, [archive], { force });
  const { pieces: _, ...answer } = archive;
  session.answer(answer, ({ file, names, doubtful, requires, missing, overrides, notSearched }) => [
    bold(`Wrote ${counted(names.length, "resource")} to ${file}.`),
    wrapped(listed(names, { most: 40 }), { indent: 2 }),
    doubtful.length > 0 && [
      "",
      wrapped(
        `Of these, ${grouped(doubtful.length)} may not be needed, as only a doubtful reference leads to them: ${listed(doubtful, { most: 12 })}.`,
      ),
    ],
    requires.length > 0 && [
      "",
      "The module that takes it must have these, under the same numbers:",
      columns(requires.map((each) => [each.target, each.label])),
    ],
    overrides.length > 0 && ["", wrapped(`Your versions of the game's own files were left out: ${listed(overrides)}.`)],
    missing.length > 0 && ["", wrapped(`These are named, but missing here too: ${listed(missing)}.`)],
    unseenLines({ unreadable: [], notSearched }, false),
  ]);
}
