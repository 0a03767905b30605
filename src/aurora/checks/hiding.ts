// Copies that the look-up order hides by surprise: a hak beats the module, and both beat override (nwn.wiki).
import { sameBytes } from "../../core/bytes.ts";
import { attempt } from "../../core/errors.ts";
import type { Check, Fault, Rule } from "../../core/finding.ts";
import type { Resource } from "../../core/layer.ts";
import type { Workspace } from "../../core/workspace.ts";

const HIDDEN_BY_HAK: Rule = {
  id: "file/hidden-by-hak",
  severity: "warning",
  summary: "A hak holds another version of one of the module's resources, so edits to the module's have no effect.",
};
const HAK_CLASH: Rule = {
  id: "file/hak-clash",
  severity: "warning",
  summary: "Two haks hold different versions of one resource, and only the higher is used.",
};
const DEVELOPMENT_WINS: Rule = {
  id: "file/development-wins",
  severity: "note",
  summary: "A file in the development folder wins here, but players do not have it.",
};
const NEVER_WINS: Rule = {
  id: "file/never-wins",
  severity: "note",
  summary: "A file in override is hidden by the module or a hak.",
};

export const hiding: Check = {
  rules: [HIDDEN_BY_HAK, HAK_CLASH, DEVELOPMENT_WINS, NEVER_WINS],
  *survey(workspace) {
    // Nothing hides the top layer.
    const layers = workspace.layers.filter(
      ({ role, name }, at) => role !== "game" && (at > 0 || name === "development"),
    );
    for (const layer of layers)
      for (const name of layer.names()) {
        const [resource] = layer.find(name);
        const fault = resource && hidingFault(resource, workspace);
        if (fault) yield { ...fault, resource };
      }
  },
};

function hidingFault(resource: Resource, workspace: Workspace): Fault | undefined {
  const { layer, name } = resource;
  const copies = workspace.copies(name);
  if (layer.name === "development" && copies[0] === resource) {
    const message = "This copy wins in your game, but neither the toolset nor your players load it.";
    return {
      rule: DEVELOPMENT_WINS,
      message,
      hint: "Move it into the module or a hak before release.",
      cause: layer.name,
    };
  }
  const above = copies.slice(0, copies.indexOf(resource)).find((copy) => ["hak", "module"].includes(copy.layer.role));
  if (!above) return undefined;
  const cause = `${above.layer.name} over ${layer.name}`;
  const message = `${above.layer.name} has another ${name}, so the game never loads this one.`;
  if (layer.role === "override")
    return { rule: NEVER_WINS, message, hint: "To try it out, put it in development.", cause };
  if (above.layer.role !== "hak" || isSame(workspace, above, resource)) return undefined;
  if (layer.role === "module")
    return { rule: HIDDEN_BY_HAK, message, hint: "Edit the hak's copy, or remove it.", cause };
  const hint = "If that is not meant, reorder the haks. modscry merge --haks merges their tables.";
  return layer.role === "hak" ? { rule: HAK_CLASH, message, hint, cause } : undefined;
}

function isSame(workspace: Workspace, a: Resource, b: Resource): boolean {
  return attempt(() => a.size() === b.size() && sameBytes(workspace.read(a), workspace.read(b))) === true;
}
