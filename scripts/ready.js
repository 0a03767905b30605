// Makes a checkout ready to run: installs what is missing and builds what is stale. It needs nothing but Node.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = dirname(dirname(fileURLToPath(import.meta.url)));
const stamp = join(root, "dist", ".built");

function install() {
  console.error("Installing what modscry needs to build. This happens once.");
  // Output goes to stderr, since `npm pack --json` reads stdout. A global install must not make ours global too.
  const env = {
    ...process.env,
    npm_config_global: "false",
    npm_config_location: "project",
    npm_config_dry_run: "false",
  };
  const options = ["--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--prefix", root];
  const args = [process.env.npm_execpath, "ci", ...options];
  const { status } = spawnSync(process.execPath, args, { env, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

/** Through the tools' functions, since their commands print banners, and on Node 20 a warning that is not about us. */
async function build() {
  console.error("Building modscry.");
  rmSync(stamp, { force: true });
  await (await import("tsdown")).build({ logLevel: "warn" });
  await (await import("vite")).build();
  writeFileSync(stamp, "");
}

function changedAt(path) {
  if (!existsSync(path)) return 0;
  const inside = statSync(path).isDirectory() ? readdirSync(path).map((each) => changedAt(join(path, each))) : [];
  return Math.max(statSync(path).mtimeMs, ...inside);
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

process.chdir(root);
if (!existsSync(join("node_modules", "tsdown"))) install();
if (process.argv.includes("--force") || Math.max(...sources.map(changedAt)) > changedAt(stamp)) await build();
