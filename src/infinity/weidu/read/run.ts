// The state of one walk through an installer. It works out what the text itself settles; the rest stays unknown.
import type { ModscryError } from "../../../core/errors.ts";
import { baseName } from "../../../core/paths.ts";
import type { Content, PatchStep } from "./content.ts";
import type { GameTest } from "./game-tests.ts";
import type { Installation } from "./installation.ts";
import type { ModFiles } from "./mod-files.ts";
import type { Statement } from "./statements.ts";
import type { Variables } from "./variables.ts";

/** The file that patches are applied to. */
export interface Buffer {
  content: Content;
  /** With holes, where it is not known. */
  readonly name: string;
  /** `Run.doubt` when it was opened. A patch under more than that may or may not happen. */
  readonly doubt: number;
  /** The outermost patch that is being applied. A function's own lines would say less. */
  step: Statement;
}

/** The paths of the TRA files in force, the latest first. */
export interface Translations {
  readonly path: string;
  readonly earlier: Translations | undefined;
}

/** Something that the installer does, for the checks to judge. */
export type Event = { readonly step: PatchStep; readonly certain: boolean } & (
  | { readonly kind: "missing"; readonly path: string; readonly keyword: string }
  | { readonly kind: "absent"; readonly name: string }
  | { readonly kind: "name"; readonly name: string; readonly holder: string; readonly isFollowed: boolean }
  | { readonly kind: "outside"; readonly holder: string; readonly offset: number; readonly size: number }
  | {
      readonly kind: "no-cell";
      readonly table: string;
      readonly row: number;
      readonly column: number;
      readonly width: number;
    }
  | { readonly kind: "misspelt"; readonly word: string }
  | { readonly kind: "unreadable"; readonly error: ModscryError }
  | { readonly kind: "append"; readonly table: string; readonly rows: string; readonly before: Content | undefined }
  | {
      readonly kind: "text";
      readonly step: Statement;
      readonly number: string;
      readonly translations: Translations | undefined;
    }
  | { readonly kind: "script"; readonly script: Content; readonly translations: Translations | undefined }
);

export interface Run {
  readonly variables: Variables;
  readonly files: ModFiles;
  readonly installation: Installation;
  readonly gameIs: GameTest;
  isInstalled(tp2: string, component: number): boolean | undefined;
  /** Parses an included file, once for all runs. */
  parse(content: Content): readonly Statement[] | ModscryError;
  /** True to take both ways of every condition, and so meet all that any install could do. */
  readonly takesEveryWay: boolean;
  /** `AUTO_EVAL_STRINGS`. */
  readonly fillsInAlways: boolean;
  /** The folder of `AUTO_TRA`, with `%s` for the language. */
  readonly autoTra: string | undefined;
  /** `ALLOW_MISSING`. */
  readonly mayBeMissing: ReadonlySet<string>;
  readonly definitions: Map<string, Statement>;
  readonly events: Event[];
  /** The functions, macros and files that are being walked. */
  readonly open: (Statement | Content)[];
  translations: Translations | undefined;
  buffer: Buffer | undefined;
  /** How many conditions that could not be settled hold the present statement. */
  doubt: number;
  steps: number;
  /** Whether it has met code that it could not read. */
  isBlind: boolean;
  walk(statements: readonly Statement[]): void;
}

export type Handler = (run: Run, statement: Statement) => void;

/** Thrown where WeiDU would give the component up. */
export class Failure {
  readonly step: PatchStep;

  constructor(step: PatchStep) {
    this.step = step;
  }
}

/** False where WeiDU would give up. */
export function succeeds(work: () => void): boolean {
  try {
    work();
    return true;
  } catch (error) {
    if (error instanceof Failure) return false;
    throw error;
  }
}

/** Walks ways of which one is taken, but which is not known. */
export function eitherWay(run: Run, step: PatchStep, ways: readonly (() => void)[]): void {
  run.doubt++;
  const goesOn = run.variables.eitherOf(ways.map((way) => () => succeeds(way)));
  run.doubt--;
  if (!goesOn) throw new Failure(step);
}

export function perhaps(run: Run, step: PatchStep, work: () => void): void {
  eitherWay(run, step, [work, () => {}]);
}

export function describeStep({ file, line }: PatchStep): string {
  return `${baseName(file)}:${line}`;
}
