import type { Command } from "commander";
import { collect } from "../../command.ts";

export const WHERE = [
  "--where <FIELD=VALUE>",
  "only records with this value, or with != another; may repeat",
  collect,
] as const;

export function addSelection(command: Command): Command {
  return command.option(...WHERE).option("--placed", "also the placed objects that were made from such blueprints");
}
