// `npm run bench` measures speed, `-- watch` the answer after a save, and `-- size` growth.
// MODSCRY_BENCH_ONLY keeps to the jobs that it names.
import { renameSync } from "node:fs";
import { cpus } from "node:os";
import { delimiter, join } from "node:path";
import * as generate from "./generate.ts";
import { fresh, modscry } from "./measure.ts";
import { timeProject } from "./project.ts";
import { size } from "./size.ts";
import { type CommandData, timeCommands } from "./speed.ts";
import { timeSaves } from "./watch.ts";

function corpusData(corpus: string): CommandData {
  return {
    smallGff: join(corpus, "aurora/gff/cloth028.uti"),
    infinity: join(corpus, "infinity/bg2ee"),
    save: [join(corpus, "infinity/bg2ee/save/sample")],
    item: "potn08",
    placeholder: "rndtre05",
    area: "ar1400",
    aurora: join(corpus, "aurora/install-ee"),
    module: join(corpus, "aurora/modules/lodor"),
  };
}

function generatedData(): CommandData {
  const [module, unpacked] = [generate.module(1), fresh()];
  modscry("unpack", module, "-o", unpacked);
  const [smallGff, infinity, aurora] = [
    join(unpacked, "creature0.utc"),
    generate.infinityInstall(1),
    generate.auroraInstall(),
  ];
  return { smallGff, infinity, save: [], item: "item12", placeholder: "rndtre05", area: "a7", aurora, module };
}

function generatedProject(): string {
  const sources = fresh();
  modscry("unpack", generate.module(1), "--as", "json", "-o", sources);
  const project = generate.folderOf({
    "nasher.cfg": '[package.sources]\ninclude = "src/*"\n[target]\nfile = "a.mod"\n',
  });
  renameSync(sources, join(project, "src"));
  return project;
}

const { MODSCRY_CORPUS: corpus, MODSCRY_PROJECTS: projects } = process.env;
console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}.\n`);
if (process.argv.includes("size")) size();
else {
  const data = corpus ? corpusData(corpus) : generatedData();
  const folders = projects?.split(delimiter) ?? [generatedProject()];
  if (process.argv.includes("watch")) await timeSaves(folders[0] ?? "", data.aurora);
  else {
    timeCommands(data);
    for (const project of folders) timeProject(project, data.aurora);
  }
}
