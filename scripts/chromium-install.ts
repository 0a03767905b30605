// Gets the browser tests a Chromium where that needs no password: as root, on a system with apt.
import { spawnSync } from "node:child_process";
import { findChromium, NO_CHROMIUM } from "./chromium.ts";

if (!findChromium() && process.getuid?.() === 0) {
  console.error("Installing Chromium for the browser tests. This happens once.");
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  for (const command of ["update -qq", "install -qq -y --no-install-recommends chromium fonts-liberation"])
    spawnSync("apt-get", command.split(" "), { env, stdio: ["ignore", "ignore", "inherit"] });
}
if (!findChromium()) console.error(NO_CHROMIUM);
