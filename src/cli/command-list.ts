import type { Define } from "./command.ts";

export interface ListedCommand {
  readonly name: string;
  readonly summary: string;
}

/** By the heading that they have in the help. */
export const COMMANDS: Readonly<Record<string, readonly ListedCommand[]>> = {
  "Start here:": [
    { name: "demo", summary: "a tour of the example games" },
    { name: "open", summary: "the workbench, in your browser" },
    { name: "check", summary: "what will break in the game" },
    { name: "explain", summary: "what a table means, and what your copy of it comes to" },
  ],
  "Baldur's Gate:": [
    { name: "loot", summary: "the exact odds of a drop, and where an item comes from" },
    { name: "spawns", summary: "what a group or an area spawns for your party" },
  ],
  "Neverwinter Nights:": [
    { name: "factions", summary: "who attacks whom, and safe edits" },
    { name: "parts", summary: "the model and texture that a part or a creature loads" },
    { name: "phenotypes", summary: "the phenotypes, what they lack, and a new one" },
  ],
  "Files:": [
    { name: "ls", summary: "list resources" },
    { name: "cat", summary: "show a resource as the engine reads it" },
    { name: "which", summary: "the copy that wins, and those that it hides" },
    { name: "diff", summary: "compare by cell, field or faction" },
    { name: "merge", summary: "merge tables or factions, three-way" },
    { name: "convert", summary: "GFF and talk tables to and from JSON, tables to and from CSV, textures to PNG" },
    { name: "unpack", summary: "an archive into a folder" },
    { name: "pack", summary: "a folder into an archive" },
    { name: "undo", summary: "reverse the last write" },
  ],
};

/** A command's code loads only when it runs, since loading them all would take longer than most answers. */
export const loaders = import.meta.glob<{ define: Define }>("./commands/*.ts");
