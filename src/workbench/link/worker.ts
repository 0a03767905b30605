// Runs the library beside the page, which would freeze if it read the files itself.
import type { GameId } from "../../core/engine.ts";
import { Desk } from "../../operations/ask/desk.ts";
import { answer, type News, type Reply, type Request, reportingTo } from "../../operations/ask/protocol.ts";
import { openWorkspace } from "../../operations/open.ts";
import { PickedFiles } from "./picked-files.ts";

export interface Opening {
  readonly files: ReadonlyMap<string, Blob>;
  readonly inputs: readonly string[];
  readonly game: GameId | undefined;
  readonly encoding: string | undefined;
}

export type ToWorker = { readonly opening: Opening } | { readonly request: Request } | { readonly recheck: true };

/** Replies come in the order of their requests. */
export type FromWorker = { readonly reply: Reply } | { readonly news: News };

const post: (message: FromWorker) => void = (message) => postMessage(message);
const tell = (news: News): void => post({ news });
const pickedFiles = (files: Opening["files"]) => new PickedFiles(files, (file) => tell({ kind: "stale", file }));

let opening: Opening = { files: new Map(), inputs: [], game: undefined, encoding: undefined };
let files = pickedFiles(opening.files);
const desk = new Desk(() => {
  const { inputs, game, encoding } = opening;
  return openWorkspace(files, inputs, { game, encoding, ...reportingTo(tell) });
});

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if ("request" in data) post({ reply: answer(desk, data.request) });
  else if ("recheck" in data) void files.recheck();
  else {
    [opening, files] = [data.opening, pickedFiles(data.opening.files)];
    desk.forgetFiles();
  }
});
