import { ModscryError } from "../../core/errors.ts";
import type { Resource } from "../../core/layer.ts";
import { extensionOf, stemOf } from "../../core/paths.ts";
import type { Target } from "../../core/references/reference.ts";
import { companionTypes } from "../../core/references/rules.ts";
import { listed } from "../../core/words.ts";
import { resourcesMeant } from "../references/target.ts";
import { type EditScope, notEditable } from "./scope.ts";

/** A resource with the files that belong to it: `.nss` and `.ncs`, or `.are`, `.git` and `.gic`. */
export interface Family {
  /** With all of their types. */
  readonly target: Target;
  /** None for what only a source defines, as a dialogue in a `.d` file. */
  readonly files: readonly Resource[];
}

/** The one family of editable files that a typed name means. */
export function familyOf({ index, editable, installed }: EditScope, typed: Target): Family {
  const { workspace, rules } = index;
  const namesakes = editable.filter(({ name }) => stemOf(name) === typed.key);
  const scopeOf = (type: string): string => companionTypes(rules, type).toSorted().join("/");
  const scopes = new Set(
    typed.scope ? [scopeOf(typed.scope)] : namesakes.map(({ name }) => scopeOf(extensionOf(name))),
  );
  if (scopes.size > 1)
    throw new ModscryError("usage", `Several resources are called ${typed.key}.`, {
      remedy: `Choose ${listed([...new Set(namesakes.map(({ name }) => name))], { joiner: "or" })}.`,
    });
  const [scope = ""] = scopes;
  const target = { ...typed, scope };
  const files = namesakes.filter(({ name }) => scope.split("/").includes(extensionOf(name)));
  if (files.length > 0) return { target, files };
  const [elsewhere] = resourcesMeant(workspace, target);
  if (elsewhere) throw notEditable(elsewhere);
  if (scope !== "" && index.find(target, editable).references.some(({ role }) => role === "defines"))
    return { target, files };
  const [made] = resourcesMeant(installed, target);
  if (made?.layer.shipped)
    throw new ModscryError("refused", `The installer makes ${made.name}, and the mod ships no file of that name.`, {
      file: made.file,
      remedy: "Name the file that it is made from, or change the installer by hand.",
    });
  if (made) throw notEditable(made);
  const types = typed.scope ? [typed.scope] : [...new Set(editable.map(({ name }) => extensionOf(name)))];
  throw workspace.unknownName(typed.scope ? `${typed.key}.${typed.scope}` : typed.key, types);
}
