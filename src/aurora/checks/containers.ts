import { containerCheck } from "../../core/checks/containers.ts";

export const containers = containerCheck({
  "missing-hak": {
    id: "module/missing-hak",
    severity: "error",
    summary: "A hak that the module or the patch list names cannot be found, so the module does not load.",
    hint: "The game refuses to load a module without its haks. Put them in your hak folder.",
    needsGameIndex: true,
  },
  "missing-custom-talk-table": {
    id: "module/missing-talk-table",
    severity: "error",
    summary: "The module's own talk table cannot be found.",
    hint: "Put it in your tlk folder, or clear the setting in the module's properties.",
    needsGameIndex: true,
  },
  "past-2-gib": {
    id: "archive/past-2-gib",
    severity: "error",
    summary: "An entry lies past 2 GiB in its archive, where the game cannot read.",
    hint: "Split the archive in two.",
  },
  "nameless-entry": {
    id: "archive/nameless-entry",
    severity: "warning",
    summary: "An archive has an entry without a name or a type. The game skips it, but some tools refuse the archive.",
    hint: "modscry unpack and modscry pack leave it out.",
  },
});
