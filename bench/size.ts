// How time and memory grow from the usual size to ten times that.
import { rmSync } from "node:fs";
import { join } from "node:path";
import * as generate from "./generate.ts";
import { fresh, modscry, printTable, type Usage } from "./measure.ts";

function measureAt(scale: number): Map<string, Usage> {
  const [module, install, tables] = [generate.module(scale), generate.infinityInstall(scale), generate.tables(scale)];
  const [base = "", ours = "", theirs = "", shifted = ""] = ["base", "ours", "theirs", "shifted"].map((name) =>
    join(tables, `${name}.2da`),
  );
  const [unpacked, game] = [fresh(), generate.auroraInstall()];
  const jobs: Readonly<Record<string, readonly string[]>> = {
    "module: `factions`": ["factions", "--in", module],
    "module: `check`": ["check", "--in", module, "--in", game],
    "module: `uses` of a script": ["uses", "script7.nss", "--in", module],
    "module: `unused`": ["unused", "--in", module, "--in", game],
    "module: `unpack`": ["unpack", module, "-o", unpacked],
    "module: `pack`": ["pack", unpacked, "-o", fresh(".mod")],
    "module: `factions remove --write`": ["factions", "remove", "40", "--into", "1", "--write", "--in", module],
    "module: `undo`": ["undo", "--in", module],
    "install: `loot` of a placeholder": ["loot", "rndtre05", "--in", install],
    "install: `loot --item`": ["loot", "--item", "item12", "--in", install],
    "install: `check --all`": ["check", "--all", "--in", install],
    "install: `ls`": ["ls", "--in", install],
    "table: `cat`": ["cat", base],
    "table: `diff`": ["diff", base, shifted],
    "table: `merge`": ["merge", base, ours, theirs, "-o", fresh(".2da")],
    "hak: `ls`": ["ls", "--in", generate.hak(scale)],
  };
  const wanted = Object.entries(jobs).filter(([name]) => name.includes(process.env.MODSCRY_BENCH_ONLY ?? ""));
  const usages = new Map(wanted.map(([name, args]) => [name, modscry(...args)]));
  rmSync(unpacked, { recursive: true, force: true });
  return usages;
}

export function size(): void {
  const [usual, large] = [measureAt(1), measureAt(10)];
  printTable([
    ["Job", "Usual: CPU s", "MB", "Ten times: CPU s", "MB", "Time grew"],
    ...[...usual].map(([name, small]) => {
      const big = large.get(name) ?? small;
      const figures = [small, big].flatMap(({ cpu, memory }) => [(cpu / 1000).toFixed(2), memory.toFixed(0)]);
      return [name, ...figures, `${(big.cpu / small.cpu).toFixed(1)} times`];
    }),
  ]);
}
