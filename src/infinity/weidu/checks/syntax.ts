import { UNREADABLE } from "../../../core/checks/run-checks.ts";
import type { ModscryError } from "../../../core/errors.ts";
import type { Layer } from "../../../core/layer.ts";
import { baseName } from "../../../core/paths.ts";
import { type PlacedFault, placeOf } from "./place.ts";

export function unreadable(layer: Layer, file: string, { problem, details }: ModscryError): PlacedFault {
  const step = { file: details.file ?? file, line: details.line ?? 1 };
  const cause = baseName(step.file).toLowerCase();
  return { rule: UNREADABLE, ...placeOf(layer, step), message: problem, hint: details.remedy ?? "Fix it.", cause };
}

/** WeiDU 249 was seen to stop on one in a TP2, a TPA and a TRA. */
export function byteOrderMark(layer: Layer, file: string, text: string): PlacedFault[] {
  if (!text.startsWith("\xef\xbb\xbf")) return [];
  const message = "It starts with a byte-order mark, on which WeiDU stops with a parse error.";
  const hint = 'Save it as "UTF-8 without BOM".';
  return [
    { rule: UNREADABLE, ...placeOf(layer, { file, line: 1 }), message, hint, cause: baseName(file).toLowerCase() },
  ];
}
