// The models and textures that a new phenotype cannot inherit.
import { attempt, inFile, ModscryError } from "../../core/errors.ts";
import { locationOf, type Resource } from "../../core/layer.ts";
import { extensionOf, stemOf } from "../../core/paths.ts";
import type { Change } from "../../core/plan.ts";
import type { Workspace } from "../../core/workspace.ts";
import { editAsciiModel } from "../formats/mdl/ascii-edit.ts";
import { editBinaryModel } from "../formats/mdl/binary-edit.ts";
import { isBinaryModel } from "../formats/mdl/mdl.ts";
import type { Destination } from "./destination.ts";
import { inventory } from "./inventory.ts";
import { type Lookup, lookUp } from "./look-up.ts";
import { type Body, LONGEST_NAME, modelName, SKELETON } from "./names.ts";
import { hasContent } from "./outline.ts";
import { nodeScales, resizes, type Scaling } from "./scaling.ts";
import { reachedPlt } from "./texture-chain.ts";

/** The files that need a word, each by name. */
export interface Leftovers {
  /** Sources that are damaged, or that the install lists without holding. No copy was made. */
  readonly unread: string[];
  /** Copies of compiled skinmeshes, which keep their old size. */
  readonly notResized: string[];
  /** Resized copies whose own animations still have the old size. */
  readonly animated: string[];
  /** Copies of skinmeshes that the source phenotype only borrows. */
  readonly borrowed: string[];
  /** Files that had the new phenotype's names already, and stay as they are. */
  readonly kept: string[];
}

export class PhenotypeFiles {
  readonly changes: Change[] = [];
  readonly leftovers: Leftovers = { unread: [], notResized: [], animated: [], borrowed: [], kept: [] };
  readonly #destination: Destination;
  readonly #workspace: Workspace;
  readonly #scaling: Scaling;

  constructor(destination: Destination, scaling: Scaling, { from, row }: { from: number; row: number }) {
    [this.#destination, this.#workspace, this.#scaling] = [destination, destination.workspace, scaling];
    const { peoples, pieces } = this.#workspace.remember(inventory);
    for (const [done, { piece }] of [...pieces.values()].entries()) {
      this.#workspace.progress("Copying parts", done + 1, pieces.size);
      for (const people of peoples)
        this.#add(lookUp(this.#workspace, { ...people, phenotype: from }, piece), { ...people, phenotype: row });
    }
  }

  #add(source: Lookup, body: Body): void {
    const { model, piece } = source;
    const name = modelName(body, piece);
    if (this.#keeps(`${name}.mdl`) || !model) return;
    const inherits = piece.number !== null && !source.isSkinmesh && !source.isInherited;
    if (inherits && !resizes(this.#scaling, piece)) {
      // A damaged model may be a skinmesh for all that we know.
      if (source.damage) this.leftovers.unread.push(model.name);
      return;
    }
    if (name.length > LONGEST_NAME)
      throw new ModscryError(
        "refused",
        `${name} would be longer than the ${LONGEST_NAME} characters that a name may have.`,
        {
          remedy: "Choose a row with fewer digits.",
        },
      );
    if (!this.#copy(model, `${name}.mdl`, (bytes) => this.#edited(bytes, source, body))) return;
    if (source.state === "skinmesh") this.leftovers.borrowed.push(`${name}.mdl`);

    const reached = reachedPlt(this.#workspace, body, piece);
    if (reached === source.plt?.name || this.#keeps(`${name}.plt`)) return;
    for (const texture of [source.plt, source.texturedBy === "picture" && source.texture])
      if (texture) this.#copy(texture, `${name}.${extensionOf(texture.name)}`, (bytes) => ({ bytes, verb: "copy" }));
  }

  #keeps(name: string): boolean {
    return this.#workspace.has(name) && this.leftovers.kept.push(name) > 0;
  }

  #copy(source: Resource, name: string, make: (bytes: Uint8Array) => { bytes: Uint8Array; verb: string }): boolean {
    if (this.#keeps(name)) return false;
    const made = attempt(
      () => hasContent(source) && inFile(locationOf(source), () => make(this.#workspace.read(source))),
    );
    if (made instanceof ModscryError) this.#workspace.leaveOut(source, made);
    if (!made || made instanceof ModscryError) {
      this.leftovers.unread.push(source.name);
      return false;
    }
    this.changes.push(this.#destination.put(name, made.bytes, [`${made.verb} of ${source.name}`]));
    return true;
  }

  #edited(bytes: Uint8Array, source: Lookup, body: Body): { bytes: Uint8Array; verb: string } {
    const { piece } = source;
    const name = modelName(body, piece);
    const isBinary = isBinaryModel(bytes);
    // The layout of a compiled skinmesh's bind pose is not documented, and it would have to change too.
    const isResized = resizes(this.#scaling, piece) && !(isBinary && source.isSkinmesh);
    // A robe or cloak that took its animations from the old skeleton takes them from that skeleton's copy.
    const skeleton = lookUp(this.#workspace, source.body, SKELETON).model?.name ?? "";
    let isAnimated = false;
    const edited = (isBinary ? editBinaryModel : editAsciiModel)(bytes, (model) => {
      isAnimated = model.hasAnimations;
      const followsSkeleton = piece.number !== null && model.supermodel === stemOf(skeleton);
      return {
        name,
        supermodel: followsSkeleton ? modelName(body) : undefined,
        scaleOf: isResized ? nodeScales(this.#scaling, piece, model) : undefined,
      };
    });
    if (resizes(this.#scaling, piece) && !isResized) this.leftovers.notResized.push(`${name}.mdl`);
    if (isResized && isAnimated) this.leftovers.animated.push(`${name}.mdl`);
    return { bytes: edited, verb: isResized ? "resized copy" : "copy" };
  }
}
