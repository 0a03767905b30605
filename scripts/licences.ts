import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Rolldown } from "tsdown";

/** The licences of the packages that some bundled modules come from. */
export function licenceText(moduleIds: Iterable<string>): string {
  const folders = new Set<string>();
  for (const id of moduleIds) {
    const folder = /^[^\0].*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0];
    if (folder) folders.add(folder);
  }
  const sections = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), "utf8").trim() : ""}\n`;
  });
  return sections.join(`\n${"=".repeat(80)}\n\n`);
}

/** Puts the licences of what a bundle holds beside it, as those licences ask. */
export function thirdPartyLicences(): Rolldown.Plugin {
  return {
    name: "third-party-licences",
    generateBundle() {
      this.emitFile({ type: "asset", fileName: "THIRD-PARTY-LICENCES.txt", source: licenceText(this.getModuleIds()) });
    },
  };
}
