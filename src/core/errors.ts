import type { Advice } from "./advice.ts";

/**
 * Why modscry could not do a job.
 *
 * - `not-found`: no such file, resource, row or faction.
 * - `unavailable`: the resource exists, but its bytes are not loaded, as when its BIF is absent.
 * - `damaged`: a file is cut short, of the wrong type or otherwise unreadable.
 * - `unsupported`: a sound file or a fair question that modscry does not handle.
 * - `limit`: the input is past one of the stated limits.
 * - `usage`: the request is wrong or ambiguous.
 * - `refused`: an edit would do harm.
 * - `disk`: the file system said no.
 */
export type ErrorCode =
  "not-found" | "unavailable" | "damaged" | "unsupported" | "limit" | "usage" | "refused" | "disk";

/** Where an error lies and what to do about it. */
export interface ErrorDetails {
  readonly file?: string | undefined;
  readonly line?: number | undefined;
  /** A field path such as `Creature List[3].FactionID`. */
  readonly path?: string | undefined;
  readonly remedy?: string | undefined;
  /** The command or option that `remedy` names. */
  readonly action?: string | undefined;
}

/** The one error that the library throws on purpose. Its `message` is fit to show as it is. */
export class ModscryError extends Error {
  override readonly name = "ModscryError";
  readonly code: ErrorCode;
  /** The cause alone, as a sentence. */
  readonly problem: string;
  readonly details: ErrorDetails;

  constructor(
    code: ErrorCode,
    problem: string,
    given: Omit<ErrorDetails, "remedy"> & { readonly remedy?: string | Advice | undefined } = {},
  ) {
    const { remedy } = given;
    const details = (
      typeof remedy === "object" ? { ...given, remedy: remedy.text, action: remedy.action } : given
    ) as ErrorDetails;
    const place = describePlace(details);
    super([place && `${place}:`, problem, details.remedy].filter(Boolean).join(" "));
    this.code = code;
    this.problem = problem;
    this.details = details;
  }

  /** Its remedy, for another error to pass on. */
  get advice(): Advice | undefined {
    const { remedy, action } = this.details;
    return remedy === undefined ? undefined : { text: remedy, action };
  }
}

/** `rndtreas.2da:6`, or `quay.git, Door List[0].Faction`. */
export function describePlace({ file, line, path }: ErrorDetails): string {
  const inFile = line === undefined ? file : file === undefined ? `line ${line}` : `${file}:${line}`;
  return [inFile, path].filter(Boolean).join(", ");
}

export function damaged(problem: string, details: ConstructorParameters<typeof ModscryError>[2] = {}): ModscryError {
  return new ModscryError("damaged", problem, { remedy: "Restore it from a backup or its download.", ...details });
}

export const GIT_CONFLICT = { message: "It holds an unresolved git conflict.", hint: "Resolve it." } as const;

export function gitConflict(place: ErrorDetails): ModscryError {
  return damaged(GIT_CONFLICT.message, { ...place, remedy: GIT_CONFLICT.hint });
}

/** Runs a reader that knows only bytes, and names the file in whatever it throws. */
export function inFile<Value>(file: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof ModscryError) || error.details.file !== undefined) throw error;
    throw new ModscryError(error.code, error.problem, { ...error.details, file });
  }
}

/** Adds a line or a field path to whatever `work` throws. It is asked for only then, when a walk knows where it stopped. */
export function atPlace<Value>(place: () => ErrorDetails, work: () => Value): Value {
  const result = attempt(work);
  if (!(result instanceof ModscryError)) return result;
  throw new ModscryError(result.code, result.problem, { ...result.details, ...place() });
}

/** Hands back our own errors as values, for scans that go on past one bad file. Bugs still throw. */
export function attempt<Value>(work: () => Value): Value | ModscryError {
  try {
    return work();
  } catch (error) {
    if (error instanceof ModscryError) return error;
    throw error;
  }
}
