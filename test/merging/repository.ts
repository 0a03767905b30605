import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { ROOT, scratch } from "../support/files.ts";

export const hasGit = !spawnSync("git", ["--version"]).error;

/**
 * A repository in which `main` and `theirs` have each changed the base's files, with `main` checked out. Null removes a
 * file. Git finds the built command as `modscry`.
 */
export function branches(base, ours, theirs) {
  const [cwd, bin] = [scratch(), scratch()];
  const command = [process.execPath, join(ROOT, "dist/cli/main.js")].map((path) => `"${path.replaceAll("\\", "/")}"`);
  writeFileSync(join(bin, "modscry"), `#!/bin/sh\nexec ${command.join(" ")} "$@"\n`, { mode: 0o755 });
  const env = { ...process.env, PATH: `${bin}${delimiter}${process.env.PATH}`, GIT_EDITOR: "true" };
  const git = (...args) => spawnSync("git", args, { cwd, env, encoding: "utf8" });
  const commit = (files) => {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      if (content === null) rmSync(join(cwd, name));
      else writeFileSync(join(cwd, name), content);
    }
    git("add", ".");
    return git("commit", "-m", "Change");
  };
  git("init", "-b", "main");
  git("config", "user.name", "modscry");
  git("config", "user.email", "modscry@example.invalid");
  git("config", "core.autocrlf", "false");
  commit(base);
  git("switch", "-c", "theirs");
  commit(theirs);
  git("switch", "main");
  commit(ours);
  return { cwd, git, commit };
}
