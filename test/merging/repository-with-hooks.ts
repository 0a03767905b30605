import { join } from "node:path";
import { modscry } from "../support/cli.ts";
import { read } from "../support/files.ts";
import { branches } from "./repository.ts";
import { creature, factionAt, factions, json, plain } from "./support.ts";

export const SLOW = { timeout: 120_000 };

export async function repository(base, ours, theirs, { isSetUp = true } = {}) {
  const repo = branches(base, ours, theirs);
  const run = (...args) => modscry(...args, { cwd: repo.cwd });
  if (isSetUp) {
    await run("git", "setup", "--write");
    repo.commit({});
  }
  const bytes = (name) => read(join(repo.cwd, name));
  const factionOf = (name) => factionAt(bytes("repute.fac.json"), plain(bytes(`${name}.utc.json`)).FactionID);
  return { ...repo, run, bytes, factionOf };
}

export const world = (names, members = {}) => ({
  ...(names && { "repute.fac.json": json(factions(...names)) }),
  ...Object.fromEntries(Object.entries(members).map(([tag, id]) => [`${tag}.utc.json`, json(creature(tag, id))])),
});
