import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** A path in the user's own application data, where neither git, nasher nor a game will ever meet it. */
export function inHome(...parts: readonly string[]): string {
  const { MODSCRY_HOME, LOCALAPPDATA, XDG_STATE_HOME } = process.env;
  const state = (): string => LOCALAPPDATA || XDG_STATE_HOME || join(homedir(), ".local", "state");
  return resolve(MODSCRY_HOME || join(state(), "modscry"), ...parts);
}
