import { sameBytes } from "../../core/bytes.ts";
import type { EngineId, Game } from "../../core/engine.ts";
import { attempt, ModscryError } from "../../core/errors.ts";
import type { LayerInfo } from "../../core/layer.ts";
import { type Change, chainPlans, hashOf, type Plan } from "../../core/plan.ts";
import type { Workspace } from "../../core/workspace.ts";
import { downloadOf } from "./download.ts";
import { type Edit, planEdit } from "./edits.ts";

/** How plans reach the disk, where they may. */
export interface Writer {
  warnings(plan: Plan): readonly string[];
  write(plan: Plan): void;
  /** The description of the write that `undo` would reverse. */
  lastWrite(): string | undefined;
  undo(): void;
}

export interface DeskState {
  readonly engine: EngineId;
  readonly game: Game;
  readonly layers: readonly LayerInfo[];
  /** The description of each edit not yet written, oldest first. */
  readonly edits: readonly string[];
  /** Each edit that does not fit the files as they are now, and why. */
  readonly setAside: readonly string[];
  readonly canWrite: boolean;
  readonly lastWrite: string | undefined;
}

/** A plan without its bytes. */
export interface Preview {
  readonly changes: readonly {
    readonly file: string;
    readonly resource: string;
    readonly details: readonly string[];
  }[];
  readonly warnings: readonly string[];
  /** Stands for these very bytes, so that only a plan that was shown can be saved. */
  readonly seal: string;
}

interface Wanted {
  readonly edit: Edit;
  readonly description: string;
  /** A resource that it changes, and the file that this was loaded from, if any. */
  readonly home: { readonly resource: string; readonly file: string | undefined };
}

/** `plan` is that edit and all before it. One with a `misfit` is set aside until the files change again. */
type Step = Wanted & ({ readonly plan: Plan } | { readonly misfit: string });

const NO_PLAN: Plan = { description: "", changes: [], warnings: [] };

/** The open files, with the edits that are not yet saved laid over them. */
export class Desk {
  readonly #open: () => Workspace;
  readonly #writer: Writer | undefined;
  #steps: Step[] = [];
  #saved: Workspace | undefined;
  #edited: Workspace | undefined;

  constructor(open: () => Workspace, writer?: Writer) {
    [this.#open, this.#writer] = [open, writer];
  }

  /** The files as they are. */
  get saved(): Workspace {
    if (this.#saved) return this.#saved;
    const [saved, earlier] = [this.#open(), this.#steps];
    [this.#saved, this.#edited, this.#steps] = [saved, undefined, []];
    // A download that was put in place of the files holds its edits already.
    const lastDone = earlier.findLastIndex((step) => fits(step) && isCarriedOut(step.plan, saved));
    // Each edit is made afresh: a plan from the old files would miss a creature that was added since.
    for (const [at, step] of earlier.entries()) if (at > lastDone || !fits(step)) this.#redo(step);
    return saved;
  }

  /** The files as they would be once saved. */
  get edited(): Workspace {
    const { saved } = this;
    this.#edited ??= this.#plan === NO_PLAN ? saved : saved.with(this.#plan);
    return this.#edited;
  }

  /** Has the next question read the files again. */
  forgetFiles(): void {
    this.#saved = undefined;
  }

  state(): DeskState {
    const { engine, game, layers } = this.saved;
    return {
      engine: engine.id,
      game,
      layers: layers.map(({ name, role, path }) => ({ name, role, path })),
      edits: this.#steps.filter(fits).map((step) => step.description),
      setAside: this.#steps.flatMap((step) => (fits(step) ? [] : `${step.description} ${step.misfit}`)),
      canWrite: this.#allowedWriter !== undefined,
      lastWrite: this.#writer?.lastWrite(),
    };
  }

  /** False where it would change nothing. */
  edit(edit: Edit): boolean {
    const plan = planEdit(this.edited, edit);
    const resource = plan.changes[0]?.resource;
    if (resource === undefined) return false;
    const home = { resource, file: this.edited.find(resource)?.file };
    this.#setSteps([...this.#steps, { edit, description: plan.description, home, plan: chainPlans(this.#plan, plan) }]);
    return true;
  }

  takeBack(): void {
    const last = this.#steps.findLast(fits);
    this.#setSteps(this.#steps.filter((step) => step !== last));
  }

  discard(): void {
    this.#setSteps([]);
  }

  discardSetAside(): void {
    this.#setSteps(this.#steps.filter(fits));
  }

  preview(): Preview {
    const plan = this.#freshPlan();
    return {
      changes: plan.changes.map(({ file, resource, details }) => ({ file, resource, details })),
      warnings: [...plan.warnings, ...(this.#allowedWriter?.warnings(plan) ?? [])],
      seal: sealOf(plan),
    };
  }

  downloadName(): string {
    return downloadOf(this.saved, this.#freshPlan()).name;
  }

  download(): Uint8Array {
    return downloadOf(this.saved, this.#freshPlan()).bytes();
  }

  save(seal: string): void {
    const writer = this.#allowedWriter;
    if (!writer) throw new ModscryError("refused", "These files are never written.", { remedy: "Download the edit." });
    this.forgetFiles();
    const plan = this.#freshPlan();
    if (sealOf(plan) !== seal)
      throw new ModscryError("refused", "The files changed after this plan was shown, so nothing was written.", {
        remedy: "Read the plan again, then save.",
      });
    writer.write(plan);
    this.#setSteps(this.#steps.filter((step) => !fits(step)));
    this.forgetFiles();
  }

  undoSave(): void {
    if (!this.#writer) throw new ModscryError("not-found", "Nothing has been saved from this page.");
    this.#writer.undo();
    this.forgetFiles();
  }

  /** WeiDU manages an Infinity install, and an edit made behind its back is lost at the next reinstall. */
  get #allowedWriter(): Writer | undefined {
    return this.saved.engine.id === "aurora" ? this.#writer : undefined;
  }

  get #plan(): Plan {
    return this.#steps.findLast(fits)?.plan ?? NO_PLAN;
  }

  #freshPlan(): Plan {
    return this.edited === this.saved ? NO_PLAN : this.#plan;
  }

  #redo({ edit, description, home }: Wanted): void {
    const failure = attempt(() => {
      // Another module may have a faction of the same name, but the edit was not meant for it.
      if (this.edited.find(home.resource)?.file !== home.file)
        throw new ModscryError("refused", `The ${home.resource} that it was made on is not the one in use.`);
      this.edit(edit);
    });
    if (failure instanceof ModscryError) this.#steps.push({ edit, description, home, misfit: failure.problem });
  }

  #setSteps(steps: Step[]): void {
    [this.#steps, this.#edited] = [steps, undefined];
  }
}

function fits(step: Step): step is Wanted & { readonly plan: Plan } {
  return "plan" in step;
}

function isCarriedOut({ changes }: Plan, workspace: Workspace): boolean {
  const isThere = ({ resource, file, bytes }: Change): boolean => {
    const copy = workspace.copies(resource).find((each) => each.file === file);
    return copy !== undefined && attempt(() => sameBytes(copy.read(), bytes)) === true;
  };
  return changes.every(isThere) && changes.some(({ before, bytes }) => before !== hashOf([bytes]));
}

function sealOf({ changes }: Plan): string {
  const encoder = new TextEncoder();
  return hashOf(
    changes.flatMap(({ file, resource, before, bytes }) => [encoder.encode(file + resource + before), bytes]),
  );
}
