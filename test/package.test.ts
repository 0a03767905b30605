// Installs the package as a user would, outside the checkout. It needs npm's registry, so it runs only in CI.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { publint } from "publint";
import { describe, expect, test } from "vitest";
import { ROOT, scratch } from "./support/files.ts";

const MINUTES = 60_000;
const PROGRAM = `
import { loot, type Workspace } from "modscry";
import { open } from "modscry/node";
const workspace: Workspace = open("node_modules/modscry/examples/infinity");
const reading: string = loot(workspace, "rndtre02").reading;
// @ts-expect-error: a name is a string
export const wrong = () => loot(workspace, 2);
console.log(reading);
`;

/** With the user's real home, where npm keeps its settings, and none of the variables of the npm that runs the tests. */
function run(cwd, program, ...args) {
  const outer = Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|command|config_(local_)?prefix)/i.test(name),
  );
  const home = process.env.MODSCRY_REAL_HOME;
  const env = { ...Object.fromEntries(outer), HOME: home, USERPROFILE: home };
  return execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe" });
}

const npm = (cwd, ...args) => run(cwd, process.execPath, process.env.npm_execpath, ...args);

/** The files that git would commit, without `node_modules` or `dist`. */
function freshClone() {
  const clone = scratch();
  for (const name of run(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0"))
    if (name && existsSync(join(ROOT, name))) cpSync(join(ROOT, name), join(clone, name));
  run(clone, "git", "init", "--quiet");
  run(clone, "git", "add", ".");
  run(clone, "git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "--quiet", "-m", "Test");
  return clone;
}

function expectUsable(source) {
  const project = scratch({ "package.json": '{ "type": "module" }', "main.ts": PROGRAM });
  npm(project, "install", source);
  expect(npm(project, "exec", "--no", "--", "modscry", "demo")).toContain("pfo5_chest002");
  const modscry = (...args) => npm(project, "exec", "--no", "--", "modscry", ...args);
  const examples = "node_modules/modscry/examples";
  expect(JSON.parse(modscry("check", "--json", "--in", `${examples}/infinity`)).checked).toBeGreaterThan(0);
  expect(modscry("uses", "rat.utc", "--in", `${examples}/aurora/module`)).toContain("rat_swarm.ute");
  expect(existsSync(join(project, "node_modules/modscry/dist/modscry.html"))).toBe(true);
  run(
    project,
    process.execPath,
    join(ROOT, "node_modules/typescript/bin/tsc"),
    "--strict",
    "--module",
    "nodenext",
    "main.ts",
  );
  expect(run(project, process.execPath, "main.js")).toBe("default\n");
}

describe.skipIf(!process.env.CI || !process.env.npm_execpath)("the package", { timeout: 10 * MINUTES }, () => {
  test("starts from a fresh clone, and installs from its tarball with its types", async () => {
    const clone = freshClone();
    expect(npm(clone, "start")).toMatch(/pfo5_chest002.*To get the modscry command/s);
    const rebuild = spawnSync(process.execPath, ["scripts/ready.js", "--force"], { cwd: clone, encoding: "utf8" });
    expect(rebuild.stdout + rebuild.stderr).toBe("Building modscry.\n");
    expect(
      (await publint({ pkgDir: clone, pack: false })).messages.filter(({ type }) => type !== "suggestion"),
    ).toEqual([]);
    npm(clone, "pack");
    expectUsable(
      join(
        clone,
        readdirSync(clone).find((name) => name.endsWith(".tgz")),
      ),
    );
  });

  test("installs from a git URL, into a project and globally", () => {
    const [url, prefix] = [`git+${pathToFileURL(freshClone())}`, scratch()];
    expectUsable(url);
    npm(prefix, "install", "--global", "--install-links", "--prefix", prefix, url);
    const modules = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules");
    expect(run(prefix, process.execPath, join(modules, "modscry/dist/cli/main.js"), "demo")).toContain("pfo5_chest002");
  });
});
