// `npm run bench` measures speed, and `npm run bench -- size` growth. MODSCRY_BENCH_ONLY keeps to the jobs that it names.
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import * as generate from "./generate.ts";
import { fresh, modscry } from "./measure.ts";
import { size } from "./size.ts";
import { type SpeedData, speed } from "./speed.ts";

function corpusData(corpus: string): SpeedData {
  return {
    gffs: [join(corpus, "../peers/oracle/gff"), 20],
    tables: join(corpus, "aurora/game-2da"),
    project: join(corpus, "aurora/modules/dungeon-eternal-x"),
    smallGff: join(corpus, "aurora/gff/cloth028.uti"),
    infinity: join(corpus, "infinity/bg2ee"),
    save: [join(corpus, "infinity/bg2ee/save/sample")],
    item: "potn08",
    placeholder: "rndtre05",
    aurora: join(corpus, "aurora/install-ee"),
    module: join(corpus, "aurora/modules/lodor"),
  };
}

function generatedData(): SpeedData {
  const [module, gffs] = [generate.module(1), fresh()];
  const project = generate.folderOf({
    "nasher.cfg": '[package.sources]\ninclude = "src/*"\n[target]\nfile = "a.mod"\n',
  });
  modscry("unpack", module, "--as", "json", "-o", join(project, "src"));
  modscry("unpack", module, "-o", gffs);
  modscry("unpack", module, "--as", "json", "-o", gffs, "--force");
  const small = { "small.utc": readFileSync(join(gffs, "creature0.utc")) };
  const smallGff = join(generate.folderOf(small), "small.utc");
  const [infinity, aurora] = [generate.infinityInstall(1), generate.auroraInstall()];
  return {
    gffs: [gffs, 1],
    tables: generate.tables(1),
    project,
    smallGff,
    infinity,
    save: [],
    item: "item12",
    placeholder: "rndtre05",
    aurora,
    module,
  };
}

const corpus = process.env.MODSCRY_CORPUS;
console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}.\n`);
if (process.argv.includes("size")) size();
else await speed(corpus ? corpusData(corpus) : generatedData());
