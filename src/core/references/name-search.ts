import type { Resource } from "../layer.ts";
import { cached } from "../maps.ts";
import type { Format } from "../schema/format.ts";
import type { SchemaContext } from "../schema/schema.ts";
import { latin1 } from "../text.ts";
import type { Workspace } from "../workspace.ts";
import type { Target } from "./reference.ts";

/** Numbers, and letters that code pages spell differently, can be anywhere. */
function isPlainName({ kind, key }: Target): boolean {
  return (kind === "resource" || kind === "tag") && /^[\w#!-]+$/.test(key);
}

/** False where a file need not be parsed. */
export type MayHold = (resource: Resource, format: Format) => boolean;

/** Tells from a file's bytes, without parsing them, whether it may point at one of the targets. */
export function nameSearch(workspace: Workspace, targets: readonly Target[], context: SchemaContext): MayHold {
  if (!targets.every(isPlainName)) return () => true;
  const [anyName, patterns] = [patternOf(targets.map(({ key }) => key)), new Map<string, RegExp>()];
  return (resource, { hidesNames }) => {
    if (hidesNames === true) return true;
    const bytes = workspace.readAsData(resource);
    // Empty, or UTF-16.
    if ((bytes[0] ?? 0xff) >= 0xfe) return true;
    const text = latin1(bytes);
    if (anyName.test(text)) return true;
    const holds = (part: string): boolean => cached(patterns, part, () => patternOf([part])).test(text);
    return (
      !!hidesNames && targets.some((target) => hidesNames(bytes, target, holds, { name: resource.name, text, context }))
    );
  };
}

function patternOf(texts: readonly string[]): RegExp {
  return new RegExp(texts.map((text) => text.replace(/\W/g, "\\$&")).join("|"), "i");
}
