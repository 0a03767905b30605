// Paths inside the library always use "/", which Windows accepts too.

export function normalizePath(path: string): string {
  return path.replaceAll("\\", "/").replace(/(?<=[^/:])\/+$/, "");
}

export function joinPath(folder: string, name: string): string {
  if (folder === ".") return name;
  if (name === ".") return folder;
  return folder.endsWith("/") ? folder + name : `${folder}/${name}`;
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function parentOf(path: string): string {
  const name = baseName(path);
  if (name === "." || name === "..") return joinPath(path, "..");
  return name === path ? "." : normalizePath(path.slice(0, -name.length || undefined));
}

/** In lower case and without the dot; empty where there is none. */
export function extensionOf(path: string): string {
  // Scans ask this of every name many times, and `lastIndexOf` is slow to call.
  let at = path.length - 1;
  while (at >= 0 && path[at] !== "." && path[at] !== "/") at--;
  return at >= 0 && path[at] === "." ? path.slice(at + 1).toLowerCase() : "";
}

/** `guard` for `guard.utc`. */
export function stemOf(name: string): string {
  const dot = name.lastIndexOf(".");
  return dot < 0 ? name : name.slice(0, dot);
}

export function isAbsolutePath(path: string): boolean {
  return /^([\\/]|\w:)/.test(path);
}

/** `a/c` for `./a//b/../c`. */
export function withoutDots(path: string): string {
  const [root = ""] = /^\/*/.exec(path) ?? [];
  const kept: string[] = [];
  for (const part of path.split("/"))
    if (part === ".." && kept.length > 0 && kept.at(-1) !== "..") kept.pop();
    else if (part !== "" && part !== ".") kept.push(part);
  return root + kept.join("/") || ".";
}

/** `guard.utc` for `guard.utc.json`. */
export function withoutJson(name: string): string {
  return name.replace(/(\.\w+)\.json$/i, "$1");
}
