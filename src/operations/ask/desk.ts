import type { EngineId, Game } from "../../core/engine.ts";
import { attempt, ModscryError } from "../../core/errors.ts";
import type { LayerInfo } from "../../core/layer.ts";
import { chainPlans, hashOf, type Plan } from "../../core/plan.ts";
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
  /** Why each edit that no longer fitted the files was dropped. */
  readonly dropped: readonly string[];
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

interface Step {
  readonly edit: Edit;
  readonly description: string;
  /** This edit and all before it. */
  readonly plan: Plan;
}

const NO_PLAN: Plan = { description: "", changes: [], warnings: [] };

/** The open files, with the edits that are not yet saved laid over them. */
export class Desk {
  readonly #open: () => Workspace;
  readonly #writer: Writer | undefined;
  #steps: Step[] = [];
  #dropped: string[] = [];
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
    // Each edit is made afresh: a plan from the old files would miss a creature that was added since.
    for (const { edit, description } of earlier) {
      const failure = attempt(() => this.edit(edit));
      if (failure instanceof ModscryError) this.#dropped.push(`${description} ${failure.problem}`);
    }
    return saved;
  }

  /** The files as they would be once saved. */
  get edited(): Workspace {
    const { saved } = this;
    this.#edited ??= this.#steps.length > 0 ? saved.with(this.#plan) : saved;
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
      edits: this.#steps.map((step) => step.description),
      dropped: this.#dropped,
      canWrite: this.#allowedWriter !== undefined,
      lastWrite: this.#writer?.lastWrite(),
    };
  }

  edit(edit: Edit): void {
    const plan = planEdit(this.edited, edit);
    if (plan.changes.length === 0) return;
    this.#setSteps([...this.#steps, { edit, description: plan.description, plan: chainPlans(this.#plan, plan) }]);
  }

  takeBack(): void {
    this.#setSteps(this.#steps.slice(0, -1));
  }

  discard(): void {
    this.#setSteps([]);
  }

  dismissDropped(): void {
    this.#dropped = [];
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
    this.discard();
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
    return this.#steps.at(-1)?.plan ?? NO_PLAN;
  }

  #freshPlan(): Plan {
    return this.edited === this.saved ? NO_PLAN : this.#plan;
  }

  #setSteps(steps: Step[]): void {
    [this.#steps, this.#edited] = [steps, undefined];
  }
}

function sealOf({ changes }: Plan): string {
  const encoder = new TextEncoder();
  return hashOf(
    changes.flatMap(({ file, resource, before, bytes }) => [encoder.encode(file + resource + before), bytes]),
  );
}
