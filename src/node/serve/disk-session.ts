import type { Workspace } from "../../core/workspace.ts";
import type { OpenOptions } from "../../operations/open.ts";
import { EditSession, type SavedWrite, type Writer } from "../../operations/requests/edit-session.ts";
import { type News, reportingTo } from "../../operations/requests/protocol.ts";
import { apply } from "../apply.ts";
import { open } from "../open.ts";
import { toolsetWarnings } from "../toolset.ts";
import { isInForce, undoWrite } from "../undo.ts";
import { fileVersion } from "./file-version.ts";
import { FollowedFiles } from "./followed-files.ts";

/** A session over this computer's files, which reads them again when they change. Throws where they do not open. */
export function diskSession(
  paths: readonly string[],
  options: OpenOptions,
  tell: (news: News) => void,
): { session: EditSession; stop(): void } {
  const openFiles = (): Workspace => open(paths, { ...options, ...reportingTo(tell) });
  const files = new FollowedFiles(openFiles(), openFiles, () => {
    session.filesChanged();
    tell({ kind: "changed" });
  });
  const source = { open: () => files.workspace, forget: () => files.forget(), versionOf: fileVersion };
  const session = new EditSession(source, diskWriter());
  return { session, stop: () => files.stop() };
}

/** Undoes only its own writes: one made since from the command line is not the page's to reverse. */
function diskWriter(): Writer {
  const writes: SavedWrite[] = [];
  return {
    warnings: toolsetWarnings,
    write(plan) {
      const write = apply(plan);
      if (write) writes.push({ id: write.id, description: write.description });
    },
    lastWrite: () => writes.findLast(({ id }) => isInForce(id)),
    undo: undoWrite,
  };
}
