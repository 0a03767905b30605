import { attempt, ModscryError } from "../../core/errors.ts";
import { chainPlans, type Plan } from "../../core/plan.ts";
import { hashOf } from "../../core/sha256.ts";
import type { Workspace } from "../../core/workspace.ts";
import { type Edit, planEdit, valueSetBy } from "./edits.ts";

export interface FileSource {
  open(): Workspace;
  /** Has `open` read everything again, where it would keep what it takes for unchanged. */
  forget?(): void;
  /** Differs from one call to the next if the file was written between them. */
  versionOf(file: string): string;
}

interface Wanted {
  readonly edit: Edit;
  readonly number: number;
  readonly description: string;
  /** A resource that it changes, and the file that this was loaded from, if any. */
  readonly home: { readonly resource: string; readonly file: string | undefined };
  /** Once it is downloaded: the version that each of the download's files had. */
  readonly downloadedFrom?: ReadonlyMap<string, string> | undefined;
}

/** `plan` is that edit and all before it. */
type Applied = Wanted & { readonly plan: Plan };
/** Kept until the files change again. */
type SetAside = Wanted & { readonly conflict: string };
type ReplayedEdit = Applied | SetAside;

const NO_PLAN: Plan = { description: "", changes: [], warnings: [] };

/** Edits that are not yet saved, laid over files that may change beneath them. */
export class PendingEdits {
  readonly #source: FileSource;
  #steps: ReplayedEdit[] = [];
  #count = 0;
  #saved: Workspace | undefined;
  #edited: Workspace | undefined;

  constructor(source: FileSource) {
    this.#source = source;
  }

  get saved(): Workspace {
    if (this.#saved) return this.#saved;
    const saved = this.#source.open();
    this.#saved = saved;
    // Each edit is made afresh: a plan from the old files would miss a creature that was added since.
    this.#replay(this.#steps.filter((step) => !this.#isOvertaken(step, saved)));
    return saved;
  }

  get edited(): Workspace {
    const { saved, plan } = this;
    this.#edited ??= plan === NO_PLAN ? saved : saved.with(plan);
    return this.#edited;
  }

  get plan(): Plan {
    return this.applied.at(-1)?.plan ?? NO_PLAN;
  }

  get applied(): Applied[] {
    return this.saved && this.#steps.filter((step) => "plan" in step);
  }

  get setAside(): SetAside[] {
    return this.saved && this.#steps.filter((step) => "conflict" in step);
  }

  /** The highest number among the edits that count, without reading any file. */
  get newest(): number {
    return this.#steps.findLast((step) => "plan" in step)?.number ?? 0;
  }

  forgetFiles(): void {
    this.#saved = undefined;
  }

  /** The edit's number, or null where it would change nothing. */
  add(edit: Edit): number | null {
    const number = this.#count + 1;
    if (!this.#apply({ edit, number })) return null;
    this.#count = number;
    this.#dropIfReturned(edit);
    return number;
  }

  /** Only for the last edit that counts, for all that count, or for those set aside: a later plan holds the earlier. */
  remove(isGone: (step: ReplayedEdit) => boolean): void {
    this.#setSteps(this.#steps.filter((step) => !isGone(step)));
  }

  markDownloaded(): void {
    const downloadedFrom = new Map(this.plan.changes.map(({ file }) => [file, this.#source.versionOf(file)]));
    this.#steps = this.#steps.map((step) => ("plan" in step ? { ...step, downloadedFrom } : step));
  }

  /** A download may have been installed and then edited further, so it is never laid over newer files. */
  #isOvertaken({ downloadedFrom, home }: ReplayedEdit, saved: Workspace): boolean {
    if (!downloadedFrom) return false;
    const isRewritten = [...downloadedFrom].some(([file, version]) => this.#source.versionOf(file) !== version);
    return isRewritten || saved.find(home.resource)?.file !== home.file;
  }

  /** A value that was changed and changed back is no edit. */
  #dropIfReturned(edit: Edit): void {
    const value = valueSetBy(edit);
    if (this.plan.changes.every(({ before, bytes, removed }) => !removed && before === hashOf([bytes])))
      this.remove((step) => "plan" in step);
    else if (value && attempt(() => planEdit(this.saved, edit).changes.length) === 0)
      this.#replay(this.#steps.filter((step) => valueSetBy(step.edit) !== value));
  }

  #apply({ edit, number, downloadedFrom }: Pick<Wanted, "edit" | "number" | "downloadedFrom">): boolean {
    const own = planEdit(this.edited, edit);
    const resource = own.changes[0]?.resource;
    if (resource === undefined) return false;
    const home = { resource, file: this.edited.find(resource)?.file };
    const plan = chainPlans(this.plan, own);
    this.#setSteps([...this.#steps, { edit, number, downloadedFrom, description: own.description, home, plan }]);
    return true;
  }

  #replay(steps: readonly ReplayedEdit[]): void {
    this.#setSteps([]);
    for (const { edit, number, description, home, downloadedFrom } of steps) {
      const failure = attempt(() => {
        // Another module may have a faction of the same name, but the edit was not meant for it.
        if (this.edited.find(home.resource)?.file !== home.file)
          throw new ModscryError("refused", `The ${home.resource} that it was made on is not the one in use.`);
        this.#apply({ edit, number, downloadedFrom });
      });
      if (failure instanceof ModscryError)
        this.#steps.push({ edit, number, description, home, downloadedFrom, conflict: failure.problem });
    }
  }

  #setSteps(steps: ReplayedEdit[]): void {
    [this.#steps, this.#edited] = [steps, undefined];
  }
}

export function planHashOf({ changes }: Plan): string {
  const encoder = new TextEncoder();
  return hashOf(
    changes.flatMap(({ file, resource, before, bytes, removed }) => [
      encoder.encode(JSON.stringify([file, resource, before, removed, bytes.length])),
      bytes,
    ]),
  );
}
