// Each job as a multiple of a yardstick measured in the same run, turn and turn about.
import { infinityInstall } from "./generate.ts";
import { type Job, modscry, node, printTable, type Usage } from "./measure.ts";
import { moddedInstall } from "./modded-install.ts";

const RUNS = Number(process.env.MODSCRY_BENCH_RUNS ?? 15);

/** Where the short commands find their input. */
export interface CommandData {
  readonly smallGff: string;
  readonly infinity: string;
  readonly save: readonly string[];
  readonly item: string;
  readonly placeholder: string;
  readonly area: string;
  readonly aurora: string;
  readonly module: string;
}

export function timeCommands(data: CommandData): void {
  const game = ["--in", data.infinity];
  const played = [...game, ...data.save.flatMap((path) => ["--in", path])];
  const running =
    (...args: readonly string[]) =>
    () =>
    (): Usage =>
      modscry(...args);
  timeJobs("N", () => node("-e", "0"), [
    { name: "`cat` of a small GFF", target: 2, prepare: running("cat", data.smallGff) },
    { name: "`loot` of a placeholder", target: 4, prepare: running("loot", data.placeholder, ...game) },
    { name: "`spawns` of an area", target: 4, prepare: running("spawns", data.area, ...played) },
    { name: "`parts` of a part name", target: 5, prepare: running("parts", "pfo5_chest017", "--in", data.aurora) },
    { name: "`factions`", target: 8, prepare: running("factions", "--in", data.module) },
    { name: "`loot --item` over all areas", target: 20, prepare: running("loot", "--item", data.item, ...played) },
    { name: "`uses` of that item", target: 20, prepare: running("uses", `${data.item}.itm`, ...played) },
    {
      name: "`uses` of an item, in a generated install",
      target: 20,
      prepare: () => running("uses", "item12.itm", "--in", infinityInstall(1))(),
    },
    {
      name: "`blame` among 1,000 components",
      target: 10,
      prepare: () => running("blame", "rndtreas", "--in", moddedInstall())(),
    },
  ]);
}

export function timeJobs(unit: string, yardstick: () => Usage, jobs: readonly Job[]): void {
  const median = (values: readonly number[]): number =>
    values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
  const wanted = jobs.filter(({ name }) => name.includes(process.env.MODSCRY_BENCH_ONLY ?? ""));
  printTable([
    ["Job", "CPU ms", "MB", `${unit} ms`, "Multiple", "Target"],
    ...wanted.map(({ name, target, prepare }) => {
      const job = prepare();
      // The first run fills the cache of compiled code.
      job();
      const runs = Array.from({ length: RUNS }, () => ({ base: yardstick().cpu, ...job() }));
      const [own, base] = [median(runs.map(({ cpu }) => cpu)), median(runs.map((run) => run.base))];
      const figures = [own, median(runs.map(({ memory }) => memory)), base].map((each) => each.toFixed(0));
      return [name, ...figures, `${(own / base).toFixed(2)} ${unit}`, `${target} ${unit}`];
    }),
  ]);
  console.log();
}
