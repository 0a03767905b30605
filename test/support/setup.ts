import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll } from "vitest";

fc.configureGlobal({ seed: Number(process.env.MODSCRY_SEED ?? 1998) });

// Tests must neither find this computer's games nor fill its undo store.
const home = mkdtempSync(join(tmpdir(), "modscry-home-"));
process.env.MODSCRY_REAL_HOME ??= process.env.HOME ?? process.env.USERPROFILE;
for (const name of ["HOME", "USERPROFILE", "MODSCRY_HOME", "SystemDrive", "ProgramFiles(x86)"])
  process.env[name] = home;
for (const name of ["NWN_ROOT", "NWN_HOME", "NWN_USER_DIRECTORY", "XDG_DATA_HOME", "OneDrive", "FORCE_COLOR"])
  delete process.env[name];
afterAll(() => rmSync(home, { recursive: true, force: true }));
