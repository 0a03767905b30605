// Makes a checkout ready to run: installs what is missing and builds what is stale. It needs nothing but Node.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = dirname(dirname(fileURLToPath(import.meta.url)));
const stamp = join(root, "dist", ".built");

function node(...args) {
  // Output goes to stderr, since `npm pack --json` reads stdout. A global install must not make ours global too.
  const env = {
    ...process.env,
    npm_config_global: "false",
    npm_config_location: "project",
    npm_config_dry_run: "false",
  };
  const { status } = spawnSync(process.execPath, args, { cwd: root, env, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

function changedAt(name) {
  const path = join(root, name);
  if (!existsSync(path)) return 0;
  const inside = statSync(path).isDirectory() ? readdirSync(path).map((each) => changedAt(join(name, each))) : [];
  return Math.max(statSync(path).mtimeMs, ...inside);
}

const tsdown = join(root, "node_modules", "tsdown", "dist", "run.mjs");
if (!existsSync(tsdown)) {
  console.error("Installing what modscry needs to build. This happens once.");
  node(
    process.env.npm_execpath,
    "ci",
    "--include=dev",
    "--ignore-scripts",
    "--no-audit",
    "--no-fund",
    "--prefix",
    root,
  );
}

const sources = [
  "src",
  "examples",
  "scripts",
  "package.json",
  "package-lock.json",
  "tsdown.config.ts",
  "vite.config.ts",
];
if (process.argv.includes("--force") || Math.max(...sources.map(changedAt)) > changedAt(join("dist", ".built"))) {
  node(tsdown);
  node(join(root, "node_modules", "vite", "bin", "vite.js"), "build");
  writeFileSync(stamp, "");
}
