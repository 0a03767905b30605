import type { EngineId, Game } from "../../core/engine.ts";
import { ModscryError } from "../../core/errors.ts";
import type { LayerInfo } from "../../core/layer.ts";
import type { Plan } from "../../core/plan.ts";
import type { Workspace } from "../../core/workspace.ts";
import { bypassesWeidu } from "../../infinity/weidu/write/plan-patches.ts";
import { canBeMod, downloadOf, modOf } from "./download.ts";
import { type Edit, isTreasureEdit } from "./edits.ts";
import { type FileSource, PendingEdits, planHashOf } from "./pending-edits.ts";
import { unmetWants, withEarlierWants } from "./treasure-edits.ts";

export interface SavedWrite {
  readonly id: string;
  readonly description: string;
}

/** How plans reach the disk, where they may. */
export interface Writer {
  warnings(plan: Plan): readonly string[];
  write(plan: Plan): void;
  /** The latest of its own writes whose files are still as it left them. */
  lastWrite(): SavedWrite | undefined;
  undo(id: string): void;
}

export interface SessionState {
  readonly engine: EngineId;
  readonly game: Game;
  readonly layers: readonly LayerInfo[];
  /** The edits not yet written, oldest first. Later ones have higher numbers. */
  readonly edits: readonly { readonly number: number; readonly kind: Edit["kind"]; readonly description: string }[];
  /** Whether all of those have been downloaded. */
  readonly isDownloaded: boolean;
  /** Each edit that does not fit the files as they are now, and why. */
  readonly setAside: readonly string[];
  readonly canWrite: boolean;
  readonly lastWrite: SavedWrite | undefined;
  /** The description of the save that was undone, until the next edit. */
  readonly undone: string | undefined;
}

/** A plan without its bytes. */
export interface Preview {
  readonly description: string;
  readonly downloadName: string;
  readonly canBeMod: boolean;
  readonly changes: readonly {
    readonly file: string;
    readonly resource: string;
    readonly details: readonly string[];
    readonly removed: boolean;
  }[];
  readonly warnings: readonly string[];
  /** Stands for these very bytes, so that only a plan that was shown can be saved. */
  readonly planHash: string;
}

/** What the page can do to the open files: edit, review, and then save or download. */
export class EditSession {
  readonly #source: FileSource;
  readonly #pending: PendingEdits;
  readonly #writer: Writer | undefined;
  #undone: SavedWrite | undefined;

  /** Finding it reads the written files, so it is asked for once for each state of the disk. */
  readonly #lastWrite = (): SavedWrite | undefined => this.#writer?.lastWrite();

  constructor(source: FileSource, writer?: Writer) {
    [this.#source, this.#pending, this.#writer] = [source, new PendingEdits(source), writer];
  }

  /** The files as they are. */
  get saved(): Workspace {
    return this.#pending.saved;
  }

  /** The files as they would be once saved. */
  get edited(): Workspace {
    return this.#pending.edited;
  }

  /** Has the next question open the files again. */
  filesChanged(): void {
    this.#pending.forgetFiles();
  }

  state(): SessionState {
    const { engine, game, layers } = this.saved;
    const { applied, setAside } = this.#pending;
    const lastWrite = this.saved.remember(this.#lastWrite);
    return {
      engine: engine.id,
      game,
      layers: layers.map(({ name, role, path }) => ({ name, role, path })),
      edits: applied.map(({ number, edit, description }) => ({ number, kind: edit.kind, description })),
      isDownloaded: applied.every(({ downloadedFrom }) => downloadedFrom),
      setAside: setAside.map(({ description, conflict }) => `${description} ${conflict}`),
      canWrite: this.#allowedWriter !== undefined,
      lastWrite,
      // It may have been redone from the command line.
      undone: this.#undone?.id === lastWrite?.id ? undefined : this.#undone?.description,
    };
  }

  /** The edit's number, or null where it would change nothing. */
  edit(edit: Edit): number | null {
    const number = this.#pending.add(
      edit.kind === "wantOdds"
        ? { kind: edit.kind, given: [edit.given[0], withEarlierWants(edit.given, this.#wishes)] }
        : edit,
    );
    if (number !== null) this.#undone = undefined;
    return number;
  }

  /** `newestSeen` is the number of the newest edit that the asking window has shown or made. */
  takeBack(newestSeen: number): void {
    this.#refuseUnseen(newestSeen);
    const last = this.#pending.applied.at(-1);
    this.#pending.remove((step) => step === last);
  }

  discard(newestSeen: number): void {
    this.#refuseUnseen(newestSeen);
    this.#pending.remove(() => true);
  }

  discardSetAside(): void {
    this.#pending.remove((step) => "conflict" in step);
  }

  preview(): Preview {
    const { plan } = this.#pending;
    const download = downloadOf(this.saved, plan);
    return {
      description: plan.description,
      changes: plan.changes.map(({ file, resource, details, removed = false }) => ({
        file,
        resource,
        details,
        removed,
      })),
      warnings: [
        ...plan.warnings,
        ...unmetWants(this.edited, this.#wishes),
        ...(this.#allowedWriter?.warnings(plan) ?? download.warnings),
      ],
      planHash: planHashOf(plan),
      downloadName: download.name,
      canBeMod: !this.#allowedWriter && canBeMod(this.saved, plan),
    };
  }

  /** With a `modName`, as a WeiDU mod of that name. */
  download(planHash: string, modName?: string): Uint8Array {
    const [plan, { saved }] = [this.#reviewed(planHash), this];
    const bytes = modName === undefined ? downloadOf(saved, plan).bytes() : modOf(saved, plan, modName);
    this.#pending.markDownloaded();
    return bytes;
  }

  save(planHash: string): void {
    const writer = this.#allowedWriter;
    if (!writer) throw new ModscryError("refused", "These files are never written.", { remedy: "Download the edit." });
    this.#readAllAgain();
    writer.write(this.#reviewed(planHash));
    this.#pending.remove((step) => "plan" in step);
    this.#readAllAgain();
  }

  undoSave(id: string): void {
    const write = this.#writer?.lastWrite();
    if (write?.id !== id)
      throw new ModscryError("refused", "That save is no longer the latest, so nothing was undone.");
    this.#writer?.undo(id);
    this.#undone = write;
    this.#readAllAgain();
  }

  /** WeiDU manages an Infinity install, and an edit made behind its back is lost at the next reinstall. */
  get #allowedWriter(): Writer | undefined {
    const { applied, plan } = this.#pending;
    const isForWeidu = applied.some(({ edit }) => isTreasureEdit(edit)) || bypassesWeidu(this.saved, plan);
    return isForWeidu ? undefined : this.#writer;
  }

  get #wishes(): Extract<Edit, { kind: "wantOdds" }>["given"][] {
    return this.#pending.applied.flatMap(({ edit }) => (edit.kind === "wantOdds" ? [edit.given] : []));
  }

  #readAllAgain(): void {
    this.#source.forget?.();
    this.filesChanged();
  }

  #reviewed(planHash: string): Plan {
    const { plan } = this.#pending;
    if (planHashOf(plan) === planHash) return plan;
    throw new ModscryError(
      "refused",
      "The files or the edits changed after this plan was shown, so nothing was done.",
      {
        remedy: "Read the new plan, then try again.",
      },
    );
  }

  #refuseUnseen(newestSeen: number): void {
    if (this.#pending.newest > newestSeen)
      throw new ModscryError("refused", "Another window has made an edit since, so nothing was taken back.");
  }
}
