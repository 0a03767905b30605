import { spawn } from "node:child_process";

const OPENERS: Partial<Record<NodeJS.Platform, readonly string[]>> = {
  win32: ["rundll32", "url.dll,FileProtocolHandler"],
  darwin: ["open"],
};

/** Shows an address in the user's browser. No shell sees it. */
export function openInBrowser(url: string, onFailure: () => void): void {
  const [program = "xdg-open", ...options] = OPENERS[process.platform] ?? [];
  spawn(program, [...options, url], { stdio: "ignore", detached: true })
    .on("error", onFailure)
    .on("exit", (code) => code && onFailure())
    .unref();
}
