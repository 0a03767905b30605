// The jobs on a whole nasher project. Each works on its own copy.
import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fresh, here, modscry, node, scratch, type Usage } from "./measure.ts";
import { timeJobs } from "./speed.ts";

const RENAMED_IN = 400;

function copyOf(project: string): string {
  const copy = fresh();
  for (const name of ["src", "nasher.cfg"]) cpSync(join(project, name), join(copy, name), { recursive: true });
  return copy;
}

function sourcesIn(project: string, ending: RegExp): string[] {
  const names = readdirSync(join(project, "src"), { recursive: true, encoding: "utf8" });
  return names.filter((name) => ending.test(name)).map((name) => join(project, "src", name));
}

/** A copy in which so many blueprints run a new script. */
function withScript(project: string, script: string, count: number): string {
  const copy = copyOf(project);
  const blueprints = sourcesIn(copy, /\.ut[cp]\.json$/)
    .sort()
    .slice(0, count);
  for (const file of blueprints) {
    const event = file.endsWith(".utc.json") ? "ScriptUserDefine" : "OnUserDefined";
    const blueprint = { ...JSON.parse(readFileSync(file, "latin1")), [event]: { type: "resref", value: script } };
    writeFileSync(file, `${JSON.stringify(blueprint, undefined, 2)}\n`, "latin1");
  }
  writeFileSync(join(dirname(blueprints[0] ?? ""), `${script}.nss`), "void main() {}\n");
  return copy;
}

export function timeProject(project: string, game: string): void {
  // As a plain folder, since a part of a project lacks its entry area.
  const pack = (from: string, to: string): Usage => modscry("pack", join(from, "src"), "-o", to, "--force");
  const jobs = {
    unpack(): () => Usage {
      const packed = fresh(".mod");
      pack(project, packed);
      return () => modscry("unpack", packed, "--as", "json", "-o", fresh());
    },
    pack: () => (): Usage => {
      rmSync(join(scratch, "cache", "packed"), { recursive: true, force: true });
      return pack(project, fresh(".mod"));
    },
    packAgain(): () => Usage {
      const [copy, packed] = [copyOf(project), fresh(".mod")];
      const [source = ""] = sourcesIn(copy, /\.utc\.json$/);
      return () => {
        pack(copy, packed);
        appendFileSync(source, "\n");
        return pack(copy, packed);
      };
    },
    check: () => (): Usage => modscry("check", "--in", project, "--in", game),
    uses(): () => Usage {
      const copy = withScript(project, "guard_alarm", 3);
      return () => modscry("uses", "guard_alarm.nss", "--in", copy, "--in", game);
    },
    rename(): () => Usage {
      const names = ["guard_alarm", "guard_alert"];
      const copy = withScript(project, "guard_alarm", RENAMED_IN);
      return () =>
        modscry("rename", ...names.splice(0, 2, ...names.toReversed()), "--write", "--in", copy, "--in", game);
    },
    merge(): () => Usage {
      const [base, ours, theirs] = [copyOf(project), copyOf(project), copyOf(project)];
      modscry("factions", "remove", "5", "--into", "1", "--allow-missing-areas", "--write", "--in", ours);
      modscry("factions", "add", "Newcomers", "--parent", "2", "--write", "--in", theirs);
      // Their changed files must then follow our numbers.
      for (const file of sourcesIn(theirs, /\.(git|utc)\.json$/)
        .sort()
        .filter((_, at) => at % 10 === 0))
        writeFileSync(file, readFileSync(file, "latin1").replace(/"Tag": \{[^}]*"value": "/, "$&x"), "latin1");
      return () => modscry("merge", base, ours, theirs, "-o", fresh());
    },
  };
  console.log(`${basename(project)}:\n`);
  timeJobs("C", () => node(here("copy-json.cjs"), join(project, "src"), fresh()), [
    { name: "`unpack --as json`", target: 2, prepare: jobs.unpack },
    { name: "`pack` from JSON", target: 2, prepare: jobs.pack },
    { name: "`pack` again, after one file changed", target: 0.4, prepare: jobs.packAgain },
    { name: "`check`, with the game's index", target: 2.5, prepare: jobs.check },
    { name: "`uses` of one script", target: 0.6, prepare: jobs.uses },
    { name: `\`rename\` in up to ${RENAMED_IN} files, written`, target: 2, prepare: jobs.rename },
    { name: "`merge` of three trees, past a removed faction", target: 4, prepare: jobs.merge },
  ]);
}
