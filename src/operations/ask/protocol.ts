// All that passes between the page and whatever answers it: its worker, or the process of `modscry open`.
import { type ErrorCode, ModscryError } from "../../core/errors.ts";
import type { Progress, Workspace } from "../../core/workspace.ts";
import type { Desk } from "./desk.ts";
import { QUESTIONS } from "./questions.ts";

// biome-ignore format: a list
const DESK_OPERATIONS = [
  "state", "edit", "takeBack", "discard", "discardSetAside", "preview", "downloadName", "download", "save", "undoSave",
] as const;

type WithoutWorkspace<Call> = Call extends (workspace: Workspace, ...rest: infer Rest) => infer Answer
  ? (...rest: Rest) => Answer
  : never;

type Questions = { [Name in keyof typeof QUESTIONS]: WithoutWorkspace<(typeof QUESTIONS)[Name]> };

/** What the page may ask for. None takes a path or a plan. */
export type Operations = Questions & Pick<Desk, (typeof DESK_OPERATIONS)[number]>;

export interface Request {
  readonly operation: string;
  readonly arguments: readonly unknown[];
  /** Asks about the files as they are, without the unsaved edits. */
  readonly beforeEdits?: boolean;
}

export interface Failure {
  readonly code: ErrorCode | "own-fault";
  readonly message: string;
}

export type Reply = { readonly answer: unknown } | { readonly failure: Failure };

/** What the page is told unasked. */
export type News =
  | { readonly kind: "progress"; readonly task: string; readonly done: number; readonly total: number }
  | { readonly kind: "notice" | "changed" }
  /** A picked file has changed on disk, so the browser no longer lets it be read. */
  | { readonly kind: "stale"; readonly file: string };

export function answer(desk: Desk, { operation, arguments: given, beforeEdits }: Request): Reply {
  // JSON has no undefined.
  const rest = given.map((each) => each ?? undefined);
  try {
    const method = DESK_OPERATIONS.find((name) => name === operation);
    if (method) return { answer: Reflect.apply(desk[method], desk, rest) };
    if (!Object.hasOwn(QUESTIONS, operation)) throw new ModscryError("usage", `There is no operation "${operation}".`);
    const question = QUESTIONS[operation as keyof Questions];
    return { answer: Reflect.apply(question, undefined, [beforeEdits ? desk.saved : desk.edited, ...rest]) };
  } catch (error) {
    if (error instanceof ModscryError) return { failure: { code: error.code, message: error.message } };
    return { failure: { code: "own-fault", message: `modscry itself failed (${String(error)}). Please report it.` } };
  }
}

const PROGRESS_EVERY_MS = 80;

/** The options that have a workspace report to the page. */
export function reportingTo(tell: (news: News) => void): { onNotice(): void; onProgress: Progress } {
  let last = 0;
  return {
    onNotice: () => tell({ kind: "notice" }),
    onProgress(task, done, total) {
      if (Date.now() - last < PROGRESS_EVERY_MS) return;
      last = Date.now();
      tell({ kind: "progress", task, done, total });
    },
  };
}
