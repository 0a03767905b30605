import { counted, grouped } from "../../core/words.ts";
import { libraryPath } from "../../node/disk-files.ts";
import { type Need, type Needs, needs } from "../../operations/references/needs.ts";
import { folded } from "../answer-text.ts";
import { addExamples, type Define } from "../command.ts";
import { bold, columns, dim, type Lines, red } from "../text.ts";
import { TARGET_HELP, unseenLines } from "./references/text.ts";

interface Options {
  readonly deep?: boolean;
  readonly all?: boolean;
  readonly output?: string;
  readonly force?: boolean;
  readonly doubtful: boolean;
}

export const define: Define = (command, session) => {
  command
    .description("Lists what a resource, a row or the objects with a tag point at, and whether each is there.")
    .argument("<target>", TARGET_HELP)
    .option("--deep", "also what those need in turn")
    .option("--all", "list every one")
    .option("-o, --output <file.erf>", "with --deep: export it with all that it needs and the game lacks")
    .option("--no-doubtful", "with -o: leave out what only a string or a built name leads to")
    .option("--force", "replace a file that exists; undo reverses it")
    .action(async (target: string, { deep, all = false, output, force, doubtful }: Options) => {
      if (output === undefined && !doubtful) command.error("error: --no-doubtful is for an export. Add -o.");
      if (output === undefined)
        return session.answer(needs(session.open(), target, { deep }), (answer) => needsLines(answer, all));
      if (!deep) command.error("error: An export must have all that it needs. Add --deep.");
      (await import("./references/export.ts")).writeExport(session, target, libraryPath(output), { force, doubtful });
    });
  addExamples(command, "needs guard.utc --in mymodule.mod", "needs harbour.are --deep -o harbour.erf");
};

const isLacking = ({ found, isOptional }: Need): boolean => found === false && !isOptional;

function needsLines(answer: Needs, all: boolean): Lines {
  const { target, needs, unreadable } = answer;
  const lacking = needs.filter(isLacking).length;
  const rank = (need: Need): number => (isLacking(need) ? 0 : need.found && !need.isStock ? 1 : need.found ? 3 : 2);
  const missing = lacking > 0 ? `, of which ${grouped(lacking)} ${lacking === 1 ? "is" : "are"} missing` : "";
  const hasSeveral = new Set(needs.map(({ neededBy }) => neededBy)).size > 1;
  return [
    bold(
      needs.length > 0
        ? `${target} needs ${counted(needs.length, "thing")}${missing}.`
        : `${target} points at nothing${unreadable.length > 0 ? " that could be read" : ""}.`,
    ),
    needs.length > 0 && "",
    folded(
      needs.toSorted((a, b) => rank(a) - rank(b)),
      Math.max(40, lacking),
      all,
      (shown) =>
        columns(
          shown.map((need) => [
            need.target,
            need.label?.slice(0, 30) ?? "",
            whereFound(need),
            dim([!need.certain && "perhaps", hasSeveral && `for ${need.neededBy}`].filter(Boolean).join(", ")),
          ]),
        ),
    ),
    unseenLines(answer, all),
  ];
}

function whereFound(need: Need): string {
  if (need.found === null) return dim(need.kind === "tag" ? "nothing of yours has it" : "not known from these files");
  if (need.found) return need.layer ?? "the talk table";
  return need.isOptional ? dim("absent; check says whether that matters") : red("missing");
}
