// How long `check --watch` and the workbench take to answer after one file is saved, against their first answer.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import type { Workspace } from "../src/core/workspace.ts";
import { open } from "../src/node/open.ts";
import { FollowedFiles } from "../src/node/serve/followed-files.ts";
import { check } from "../src/operations/check.ts";
import { fresh, printTable } from "./measure.ts";

const TYPES = ["nss", "utc", "dlg", "git", "uti", "ifo"];
const SAVES = 5;

function milliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export async function timeSaves(source: string, game: string): Promise<void> {
  const project = fresh();
  cpSync(source, project, { recursive: true, filter: (path) => !path.endsWith("/.git") });
  const openAll = (): Workspace => open([game, project]);

  let onChange = (): void => {};
  const start = milliseconds();
  const files = new FollowedFiles(openAll(), openAll, () => onChange());
  check(files.workspace);
  const first = milliseconds() - start;

  const rows = [
    ["Saved file", "CPU ms, median", "Of the first run"],
    ["(first run)", first.toFixed(0), ""],
  ];
  for (const type of TYPES) {
    const alike = files.workspace
      .names(type)
      .flatMap((name) => files.workspace.copies(name))
      .filter(({ file }) => file.startsWith(project));
    const times: number[] = [];
    for (let save = 0; save < Math.min(SAVES, alike.length); save++) {
      const { file } = alike[Math.floor((alike.length * save) / SAVES)] ?? { file: "" };
      const before = milliseconds();
      await new Promise<void>((changed) => {
        onChange = changed;
        writeFileSync(file, readFileSync(file));
      });
      check(files.workspace);
      times.push(milliseconds() - before);
    }
    const median = times.sort((a, b) => a - b)[times.length >> 1];
    if (median !== undefined) rows.push([`.${type}`, median.toFixed(0), (median / first).toFixed(2)]);
  }
  files.stop();
  printTable(rows);
}
