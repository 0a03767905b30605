import { chmodSync } from "node:fs";
import { Option } from "commander";
import { counted, listed } from "../../core/words.ts";
import { askGit, GIT_OWN, runGit } from "../../node/git.ts";
import { type Following, type FollowOptions, followMerge } from "../../node/git-follow.ts";
import { setUpGit } from "../../node/git-setup.ts";
import { pathsOf } from "../../node/git-state.ts";
import { addExamples, type Define } from "../command.ts";
import { addWriteOption, type EditOptions, finishEdit } from "../edit.ts";
import type { Session } from "../session.ts";
import { type Lines, red, wrapped } from "../text.ts";
import { fileOptions } from "./convert/inputs.ts";
import { filesText } from "./merge/files-text.ts";

interface Options
  extends EditOptions,
    Pick<FollowOptions, "prefer" | "moveConflicts" | "byLabel" | "leaveReferences" | "renumber"> {
  readonly hook?: boolean;
}

const NEXT_STEPS = {
  merging: "Finish the merge with git commit.",
  picking: "Go on with git rebase --continue or git cherry-pick --continue.",
  editing: "Go on with git commit.",
  committed: "Commit these files, or add them to the last commit with git commit --all --amend.",
} as const;

export const define: Define = (command, session) => {
  command.description("Lets git merge and compare game files by what they mean.");
  addWriteOption(command.command("setup"))
    .description("Adds modscry's drivers, attributes and hooks to this clone.")
    .action((options: EditOptions) => {
      const { plan, hooks } = setUpGit(".");
      finishEdit(session, plan, options);
      if (options.write) for (const hook of hooks) chmodSync(hook, 0o755);
    });
  addWriteOption(command.command("follow"))
    .description(
      "Carries the rows, factions and strings that a merge renumbered into the files that git did not show the driver.",
    )
    .argument(
      "[commit]",
      "an earlier commit, or one that was picked by hand; without it, what is in progress, or else HEAD",
    )
    .option("--move-conflicts", "also settle two new rows or strings that claim one number")
    .addOption(new Option("--prefer <side>", "also settle what both changed").choices(["ours", "theirs"]))
    .option("--by-label", "say that the game reads the Infinity tables in conflict by label")
    .option("--leave-references", "go on although a number cannot be followed")
    .option("--renumber", "say that objects which kept their ids while factions were renumbered were forgotten")
    .addOption(new Option("--hook", "judge what is staged, and exit with 1 if it needs following").conflicts("write"))
    .option("--all", "list every file")
    .action((commit: string | undefined, options: Options) => follow(session, commit, options));
  addExamples(command, "git setup --write", "git follow", "git follow --move-conflicts --write");
};

function follow(session: Session, commit: string | undefined, options: Options): void {
  const { hook = false, prefer, moveConflicts, byLabel, leaveReferences, renumber, all = false } = options;
  if (hook && askGit(".", "config", "--bool", "modscry.follow") === "false") return;
  const workspace = session.options.in && session.open();
  const following = followMerge(".", {
    ...fileOptions(session),
    prefer,
    moveConflicts,
    byLabel,
    leaveReferences,
    renumber,
    workspace,
    commit,
    staged: hook,
  });
  const { plan, state, files } = following;
  const conflicts = files.flatMap((file) => file.conflicts).length;
  if (hook) {
    if (plan.changes.length + conflicts === 0) return;
    session.exitCode = 1;
    session.answer({ needed: plan.changes.map(({ file }) => file), files }, (shown) =>
      stopText(shown.needed, shown.files),
    );
    return;
  }
  if (conflicts > 0) session.exitCode = 1;
  finishEdit(session, plan, options, { state, files });
  const isWritten = options.write && plan.changes.length > 0;
  if (isWritten && state !== "committed" && plan.changes.some(({ layer }) => layer !== GIT_OWN))
    runGit(
      ".",
      ["--literal-pathspecs", "add", "--pathspec-from-file=-", "--pathspec-file-nul"],
      plan.changes.flatMap(({ file, layer }) => (layer === GIT_OWN ? [] : file)).join("\0"),
    );
  const unmerged = state === "committed" || conflicts > 0 || !options.write ? [] : pathsOf(".", "--diff-filter=U");
  if (!session.options.json)
    session.answer(files, (shown) => [
      conflicts > 0 && ["", `${red(counted(conflicts, "conflict"))} left.`],
      filesText(shown, all),
      unmerged.length > 0 &&
        wrapped(
          `Git still has ${listed([...new Set(unmerged)], { most: 8 })} unmerged. Use git add, or git rm for a file that is gone.`,
        ),
      !!isWritten && conflicts === 0 && NEXT_STEPS[state],
    ]);
}

function stopText(needed: readonly string[], files: Following["files"]): Lines {
  return [
    wrapped(
      needed.length > 0
        ? `modscry stopped this commit: it changes numbers, names or positions, and ${counted(needed.length, "file")} must follow, such as ${needed[0]}. Run modscry git follow --write, and then commit or continue.`
        : "modscry stopped this commit, since it may leave a reference wrong. Fix the files below and git add them, or settle them with an option of modscry git follow --write.",
    ),
    filesText(
      files.filter(({ conflicts }) => conflicts.length > 0),
      false,
    ),
    "To commit as it is, put -c modscry.follow=false after the word git.",
  ];
}
