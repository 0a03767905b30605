// Each job as a multiple of a yardstick measured in the same run, turn and turn about.
import { appendFileSync, cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "tsdown";
import { fresh, here, modscry, node, printTable, scratch, type Usage } from "./measure.ts";

const RUNS = 15;

/** Where the jobs find their input. */
export interface SpeedData {
  /** A folder of GFFs, each beside its JSON, and how many times over to take it. */
  readonly gffs: readonly [folder: string, copies: number];
  readonly tables: string;
  readonly project: string;
  readonly smallGff: string;
  readonly infinity: string;
  readonly save: readonly string[];
  readonly item: string;
  readonly placeholder: string;
  readonly aurora: string;
  readonly module: string;
}

export async function speed(data: SpeedData): Promise<void> {
  const outDir = join(scratch, "passes");
  await build({
    config: false,
    entry: here("passes.ts"),
    outDir,
    dts: false,
    logLevel: "silent",
    deps: { onlyBundle: false },
  });
  const pass =
    (name: string, folder: string, copies = 1) =>
    (): Usage =>
      node(join(outDir, "passes.mjs"), name, folder, String(copies));
  const packed = fresh(".mod");
  // As a plain folder, since a part of a project lacks its entry area.
  const sources = join(data.project, "src");
  modscry("pack", sources, "-o", packed);
  const packAnew = (): Usage => {
    rmSync(join(scratch, "cache", "packed"), { recursive: true, force: true });
    return modscry("pack", sources, "-o", fresh(".mod"));
  };
  const [edited, repacked] = [fresh(), fresh(".mod")];
  cpSync(sources, edited, { recursive: true });
  const source = readdirSync(edited, { recursive: true, encoding: "utf8" }).find((name) => name.endsWith(".utc.json"));
  const packAgain = (): Usage => {
    modscry("pack", edited, "-o", repacked, "--force");
    appendFileSync(join(edited, source ?? ""), "\n");
    return modscry("pack", edited, "-o", repacked, "--force");
  };

  const yardsticks = {
    N: () => node("-e", "0"),
    P: pass("P", ...data.gffs),
    S: pass("S", data.tables),
    C: () => node(here("copy-json.cjs"), data.project, fresh()),
  };
  const save = data.save.flatMap((path) => ["--in", path]);
  const jobs: readonly (readonly [
    string,
    keyof typeof yardsticks,
    peer: number | undefined,
    target: number,
    () => Usage,
  ])[] = [
    ["parse GFF fully", "P", 4.2, 0.6, pass("parse", ...data.gffs)],
    ["GFF to JSON", "P", 12.8, 3, pass("toJson", ...data.gffs)],
    ["JSON to GFF", "P", 11.1, 3, pass("fromJson", ...data.gffs)],
    ["parse 2DA, every cell", "S", 7.1, 1, pass("table", data.tables)],
    ["`unpack --as json`", "C", 19, 2, () => modscry("unpack", packed, "--as", "json", "-o", fresh())],
    ["`pack` from JSON", "C", 17, 2, packAnew],
    ["`pack` again, after one file changed", "C", undefined, 0.4, packAgain],
    ["`cat` of a small GFF", "N", 0.14, 2.5, () => modscry("cat", data.smallGff)],
    ["`loot` of a placeholder", "N", undefined, 4, () => modscry("loot", data.placeholder, "--in", data.infinity)],
    ["`parts` of a part name", "N", undefined, 5, () => modscry("parts", "pfo5_chest017", "--in", data.aurora)],
    ["`factions`", "N", undefined, 8, () => modscry("factions", "--in", data.module)],
    [
      "`loot --item` over all areas",
      "N",
      undefined,
      20,
      () => modscry("loot", "--item", data.item, "--in", data.infinity, ...save),
    ],
    ["`check` of a nasher project", "C", undefined, 2, () => modscry("check", "--in", data.project)],
  ];

  const median = (values: readonly number[]): number =>
    values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
  const wanted = jobs.filter(([name]) => name.includes(process.env.MODSCRY_BENCH_ONLY ?? ""));
  printTable([
    ["Job", "CPU ms", "Yardstick ms", "Multiple", "Target", "Peer"],
    ...wanted.map(([name, unit, peer, target, job]) => {
      const runs = Array.from({ length: RUNS }, () => ({ yardstick: yardsticks[unit]().cpu, own: job().cpu }));
      const [own, yardstick] = [median(runs.map((run) => run.own)), median(runs.map((run) => run.yardstick))];
      const multiples = [Number((own / yardstick).toFixed(2)), target, peer].map((each) =>
        each ? `${each} ${unit}` : "none",
      );
      return [name, own.toFixed(0), yardstick.toFixed(0), ...multiples];
    }),
  ]);
}
