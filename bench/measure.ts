import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export interface Usage {
  /** User and system time of all threads, in milliseconds. */
  readonly cpu: number;
  /** Peak resident memory, in MB. */
  readonly memory: number;
}

export interface Job {
  readonly name: string;
  /** In yardsticks. */
  readonly target: number;
  /** Sets the job up, and gives what runs it once. */
  prepare(): () => Usage;
}

export const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
export const scratch = mkdtempSync(join(tmpdir(), "modscry-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

let made = 0;
/** A path that nothing has been written to. */
export const fresh = (ending = ""): string => join(scratch, `out${made++}${ending}`);

export function modscry(...args: readonly string[]): Usage {
  return node(here("../dist/cli/main.js"), ...args);
}

/** A whole process. */
export function node(...args: readonly string[]): Usage {
  // Extra certificates more than double Node's start, and would flatter every multiple of it.
  const { NODE_EXTRA_CA_CERTS: _, ...env } = process.env;
  const { status, stderr, output } = spawnSync(process.execPath, ["--require", here("usage.cjs"), ...args], {
    env: { ...env, MODSCRY_HOME: scratch },
    stdio: ["ignore", "ignore", "pipe", "pipe"],
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (status !== 0 && status !== 1) throw new Error(`${args.join(" ")} failed:\n${stderr}`);
  const { userCPUTime, systemCPUTime, maxRSS }: NodeJS.ResourceUsage = JSON.parse(output[3] ?? "");
  if (/^ +at /m.test(stderr)) throw new Error(stderr);
  return { cpu: (userCPUTime + systemCPUTime) / 1000, memory: maxRSS / 1000 };
}

export function printTable(rows: readonly (readonly string[])[]): void {
  const [header = [], ...body] = rows;
  for (const row of [header, header.map(() => "---"), ...body]) console.log(`| ${row.join(" | ")} |`);
}
