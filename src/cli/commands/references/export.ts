import { counted, grouped, listed } from "../../../core/words.ts";
import { type ExportOptions, exportWithNeeds } from "../../../operations/references/export.ts";
import { type CreateOptions, createFiles } from "../../edit.ts";
import type { Session } from "../../session.ts";
import { bold, columns, wrapped } from "../../text.ts";
import { unseenLines } from "./text.ts";

export function writeExport(
  session: Session,
  target: string,
  file: string,
  options: CreateOptions & ExportOptions,
): void {
  const archive = exportWithNeeds(session.open(), target, file, options);
  createFiles(session, `Export ${target} to ${file}.`, [archive], options);
  const { pieces: _, ...answer } = archive;
  session.answer(answer, ({ file, names, doubtful, requires, missing, overrides, notSearched }) => [
    bold(`Wrote ${counted(names.length, "resource")} to ${file}.`),
    wrapped(listed(names, { most: 40 }), { indent: 2 }),
    doubtful.length > 0 && [
      "",
      wrapped(
        options.doubtful === false
          ? `${grouped(doubtful.length)} more may be needed, as a doubtful reference leads to them: ${listed(doubtful, { most: 12 })}.`
          : `Of these, ${grouped(doubtful.length)} may not be needed, as only a doubtful reference leads to them: ${listed(doubtful, { most: 12 })}. --no-doubtful leaves them out.`,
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
