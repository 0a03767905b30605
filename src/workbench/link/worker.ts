// Runs the library beside the page, which would freeze if it read the files itself.

import { type OpenOptions, openWorkspace } from "../../operations/open.ts";
import { EditSession } from "../../operations/requests/edit-session.ts";
import { answer, type News, type Reply, type Request, reportingTo } from "../../operations/requests/protocol.ts";
import { PickedFiles } from "./picked-files.ts";

export type Settings = Pick<OpenOptions, "game" | "language" | "encoding">;

export interface Opening {
  readonly files: ReadonlyMap<string, Blob>;
  readonly inputs: readonly string[];
  readonly settings: Settings;
}

export type ToWorker = { readonly opening: Opening } | { readonly request: Request } | { readonly recheck: true };

/** Replies come in the order of their requests. */
export type FromWorker = { readonly reply: Reply } | { readonly news: News };

const post: (message: FromWorker) => void = (message) => postMessage(message);
const tell = (news: News): void => post({ news });
const pickedFiles = (files: Opening["files"]) => new PickedFiles(files, (file) => tell({ kind: "stale", file }));

let opening: Opening = { files: new Map(), inputs: [], settings: {} };
let files = pickedFiles(opening.files);
const session = new EditSession({
  open: () => openWorkspace(files, opening.inputs, { ...opening.settings, ...reportingTo(tell) }),
  versionOf: (file) => files.versionOf(file),
});

const STALE: Reply = {
  failure: { code: "disk", text: "A file has changed on disk since it was picked. Pick it again; your edits stay." },
};

async function handle(message: ToWorker): Promise<void> {
  if ("request" in message) {
    // A download made from old bytes would undo the newer work when it is put in their place.
    const isStale = message.request.operation === "download" && !(await files.recheck());
    post({ reply: isStale ? STALE : answer(session, message.request) });
    void files.checkLatestReads();
  } else if ("recheck" in message) void files.recheck();
  else {
    [opening, files] = [message.opening, pickedFiles(message.opening.files)];
    session.filesChanged();
    for (const input of opening.inputs) await files.preload(input);
  }
}

let queue = Promise.resolve();
addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  queue = queue.then(() => handle(data));
});
