import { InvalidArgumentError } from "commander";
import { spawns } from "../../infinity/spawns/spawns.ts";
import { addExamples, type Define } from "../command.ts";
import { spawnsText } from "./spawns/spawns-text.ts";

export const define: Define = (command, session) => {
  command
    .description("Shows what a spawn group holds, or what an area's spawn points and rest ambush bring.")
    .argument("<name>", "a column of spawngrp, an area's name, or an area file's path")
    .option(
      "--party <levels>",
      "the party's levels, such as 7,7,6; without it, the totals at which things change",
      levels,
    )
    .option("--all", "show every band of levels, and every use of a group")
    .action((argument: string, { party, all = false }: { party?: number[]; all?: boolean }) => {
      const { workspace, name } = session.openFor(argument, {
        engine: "infinity",
        name: "Spawning",
        dependsOnGame: true,
      });
      session.answer(spawns(workspace, name, { party }), (answer) => spawnsText(answer, all));
    });
  addExamples(
    command,
    'spawns RDGnoll --in "C:\\Games\\BG2"',
    "spawns AR1200 --party 7,7,6",
    "spawns mymod/areas/cove.are --in game --in mymod",
  );
};

/** PowerShell hands on an unquoted `7,7,6` as `7 7 6` in some cases, so spaces separate too. */
function levels(value: string): number[] {
  const parts = value.trim().split(/\s*[,;+\s]\s*/);
  if (!parts.every((part) => /^[1-9]\d{0,8}$/.test(part)))
    throw new InvalidArgumentError("Give levels from 1 up, with commas between: 7,7,6.");
  return parts.map(Number);
}
