import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

export const NO_CHROMIUM = "No Chromium, Chrome or Edge was found. Install one, or name it in MODSCRY_CHROMIUM.";

const ON_PATH = ["chromium", "chromium-browser", "google-chrome", "microsoft-edge"];
const ON_WINDOWS = ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"];
const ON_MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

export function findChromium(): string | undefined {
  const { MODSCRY_CHROMIUM, PATH = "", ProgramFiles, LOCALAPPDATA } = process.env;
  if (MODSCRY_CHROMIUM) return MODSCRY_CHROMIUM;
  // The tests point ProgramFiles(x86) elsewhere, so that they find no game.
  const programFolders = [ProgramFiles, ProgramFiles && `${ProgramFiles} (x86)`, LOCALAPPDATA];
  return [
    ...PATH.split(delimiter).flatMap((folder) => ON_PATH.map((name) => join(folder, name))),
    ...programFolders.flatMap((folder) => (folder ? ON_WINDOWS.map((name) => join(folder, name)) : [])),
    ON_MAC,
  ].find(existsSync);
}

export function launchChromium(): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(NO_CHROMIUM);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
