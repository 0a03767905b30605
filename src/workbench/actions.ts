// The page's own way to do what a piece of advice says to do on the command line.
import { isServed } from "./link/request.ts";
import { href } from "./route.ts";

export const REPAIR = "Repair the file";
export const DESPITE_MISSING_AREAS = "Go on even if areas of the module are missing";

interface Control {
  readonly label: string;
  /** Absent for one that is in sight already. */
  readonly href?: string;
}

const FILES_CONTROLS: Readonly<Record<string, string>> = { "--in": "Add", "--game": "Game", "--encoding": "Code page" };
const FACTION_CONTROLS: Readonly<Record<string, string>> = { repair: REPAIR, rename: "Rename", remove: "Remove" };

/** Undefined where only the command line can do it. Under `modscry open` that goes for naming files too. */
export function controlFor(action: string): Control | undefined {
  const [first = "", command, ...rest] = action.match(/"[^"]*"|\S+/g)?.map((word) => word.replaceAll('"', "")) ?? [];
  if (first === "--allow-missing-areas") return { label: `a tick at "${DESPITE_MISSING_AREAS}"` };
  if (FILES_CONTROLS[first])
    return isServed ? undefined : { label: `Files › ${FILES_CONTROLS[first]}`, href: href("files") };
  const after = (option: string): string | undefined =>
    rest.includes(option) ? rest[rest.indexOf(option) + 1] : undefined;
  const [subject = "", next] = rest;
  const view = (title: string, address: string, name = subject): Control => ({
    label: name ? `${title} › ${name}` : title,
    href: address,
  });
  switch (command) {
    case "ls":
      return { label: "the search box" };
    case "loot":
      return after("--item") ? view("Loot", href("loot", `${next}.itm`), next) : view("Loot", href("loot", subject));
    case "spawns":
      return view("Spawns", href("spawns", subject));
    case "parts":
      return view("Bodies", href("bodies", subject));
    case "phenotypes":
      return subject === "gaps"
        ? view("Bodies", href("bodies", "", { part: after("--part"), phenotype: after("--phenotype") }), "Gaps")
        : undefined;
    case "explain":
      return view("Tables", href("tables", subject));
    case "which":
      return subject.endsWith(".2da")
        ? view("Tables", href("tables", subject.slice(0, -4), { show: "cells", changed: "yes" }))
        : undefined;
    case "cat":
    case "uses":
      return subject
        ? view(subject, href("file", subject, { show: command }), command === "cat" ? "Contents" : "Used by")
        : undefined;
    case "factions":
      return view(
        "Factions",
        href("factions", "", { faction: subject === "reassign" ? undefined : next }),
        subject === "reassign" ? `Move id ${next}` : (FACTION_CONTROLS[subject] ?? ""),
      );
    default:
      return undefined;
  }
}
