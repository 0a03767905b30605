// All that passes between the page and whatever answers it: its worker, or the process of `modscry open`.
import type { Advice } from "../../core/advice.ts";
import { type ErrorCode, ModscryError } from "../../core/errors.ts";
import type { Progress, Workspace } from "../../core/workspace.ts";
import type { EditSession } from "./edit-session.ts";
import { QUESTIONS } from "./questions.ts";

const SESSION_CHANGES = ["edit", "takeBack", "discard", "discardSetAside", "download", "save", "undoSave"] as const;
const SESSION_OPERATIONS = ["state", "preview", ...SESSION_CHANGES] as const;

/** Whether other windows on the same session must hear of it. */
export function changesSession({ operation }: Request): boolean {
  return SESSION_CHANGES.some((name) => name === operation);
}

type WithoutWorkspace<Call> = Call extends (workspace: Workspace, ...rest: infer Rest) => infer Answer
  ? (...rest: Rest) => Answer
  : never;

type Questions = { [Name in keyof typeof QUESTIONS]: WithoutWorkspace<(typeof QUESTIONS)[Name]> };

/** What the page may ask for. None takes a path or a plan. */
export type Operations = Questions & Pick<EditSession, (typeof SESSION_OPERATIONS)[number]>;

export interface Request {
  readonly operation: string;
  readonly arguments: readonly unknown[];
  /** Asks about the files as they are, without the unsaved edits. */
  readonly beforeEdits?: boolean;
  /** Tells the windows on one server apart. */
  readonly window?: string;
}

export interface Failure extends Advice {
  readonly code: ErrorCode | "own-fault";
}

export type Reply = { readonly answer: unknown } | { readonly failure: Failure };

/** What the page is told unasked. */
export type News =
  | { readonly kind: "progress"; readonly task: string; readonly done: number; readonly total: number }
  | { readonly kind: "notice" }
  | { readonly kind: "changed"; readonly by?: string | undefined }
  /** A picked file has changed on disk, so the browser no longer lets it be read. */
  | { readonly kind: "stale"; readonly file: string };

export function answer(session: EditSession, { operation, arguments: given, beforeEdits }: Request): Reply {
  // JSON has no undefined.
  const rest = given.map((each) => each ?? undefined);
  try {
    const method = SESSION_OPERATIONS.find((name) => name === operation);
    if (method) return { answer: Reflect.apply(session[method], session, rest) };
    if (!Object.hasOwn(QUESTIONS, operation)) throw new ModscryError("usage", `There is no operation "${operation}".`);
    const question = QUESTIONS[operation as keyof Questions];
    return { answer: Reflect.apply(question, undefined, [beforeEdits ? session.saved : session.edited, ...rest]) };
  } catch (error) {
    if (error instanceof ModscryError)
      return { failure: { code: error.code, text: error.message, action: error.details.action } };
    return { failure: { code: "own-fault", text: `modscry itself failed (${String(error)}). Please report it.` } };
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
