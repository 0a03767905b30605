import { attempt, ModscryError } from "../../../core/errors.ts";
import type { Rule } from "../../../core/finding.ts";
import type { Layer } from "../../../core/layer.ts";
import { cached, groupBy } from "../../../core/maps.ts";
import { listed } from "../../../core/words.ts";
import { tokensOf as scriptTokensOf } from "../../schemas/scripts/tokens.ts";
import type { Content, PatchStep } from "../read/content.ts";
import { fileExists } from "../read/evaluate.ts";
import type { Installer, Language } from "../read/installer.ts";
import { plainPath } from "../read/mod-files.ts";
import type { Event, Run, Translations } from "../read/run.ts";
import { textsIn } from "../read/tokens.ts";
import { ANY_LANGUAGE } from "../read/variables.ts";
import { type PlacedFault, placeOf } from "./place.ts";
import { byteOrderMark, unreadable } from "./syntax.ts";

export const MISSING_TEXT: Rule = {
  id: "weidu/missing-text",
  severity: "error",
  summary:
    "An installer, script or dialogue uses an @number that one of the mod's languages lacks, so the install fails.",
};

interface Use extends PatchStep {
  readonly number: number;
  readonly certain: boolean;
  readonly translations: Translations | undefined;
}

function usesOf(event: Event): Use[] {
  const { step, certain } = event;
  if (event.kind === "text")
    return [{ ...step, number: Number(event.number), certain, translations: event.translations }];
  if (event.kind !== "script") return [];
  const { script, translations } = event;
  const start = script.inlined ?? { file: script.shipped ?? step.file, line: 1 };
  return scriptTokensOf(script.text() ?? "", { line: start.line, offset: 0 }).flatMap(({ type, value, line }) => {
    // A dialogue's actions are inside strings.
    const numbers = value.matchAll(type === "text" ? /[(,]\s*@(-?\d+)\s*[,)]/g : /^@(-?\d+)$/g);
    const isSure = certain && script.unknown === undefined;
    return [...numbers].map(([, number]) => ({
      file: start.file,
      line,
      number: Number(number),
      certain: isSure,
      translations,
    }));
  });
}

function numbersIn(text: string): Set<number> {
  return new Set(textsIn(text).map(({ number }) => number));
}

/** `run` left the language open. */
export function* missingTexts(layer: Layer, installer: Installer, run: Run): Generator<PlacedFault> {
  const faults: PlacedFault[] = [];
  const [byContent, byPath] = [new Map<Content, Set<number> | undefined>(), new Map<string, Set<number> | undefined>()];
  const read = (content: Content): Set<number> | undefined => {
    const [text, file] = [content.text(), content.shipped];
    const numbers = text === undefined || content.unknown !== undefined ? undefined : attempt(() => numbersIn(text));
    if (file !== undefined && !content.patched) {
      if (numbers instanceof ModscryError) faults.push(unreadable(layer, file, numbers));
      faults.push(...byteOrderMark(layer, file, text ?? ""));
    }
    return numbers instanceof ModscryError ? undefined : numbers;
  };
  /** Undefined where the file may hold any. WeiDU passes over one that is not there. */
  const numbersAt = (path: string): Set<number> | undefined =>
    cached(byPath, path, () => {
      const content = run.files.read(path);
      if (content) return cached(byContent, content, () => read(content));
      return fileExists(run, path) === false ? new Set() : undefined;
    });

  const ownFiles = new Map<Language, string[]>();
  const lacks = (language: Language, { number, translations }: Use): boolean => {
    const has = (path: string): boolean =>
      numbersAt(path.replaceAll(ANY_LANGUAGE, plainPath(language.folder)))?.has(number) ?? true;
    for (let loaded = translations; loaded; loaded = loaded.earlier) if (has(loaded.path)) return false;
    return !cached(ownFiles, language, () =>
      language.files.map((file) => plainPath(run.variables.filledIn(file))),
    ).some(has);
  };

  const languages = installer.languages.length > 0 ? installer.languages : [{ folder: "", files: [] }];
  const gaps = run.events.flatMap(usesOf).flatMap((use) => {
    const lacking = languages.filter((language) => lacks(language, use)).map(({ folder }) => folder);
    return lacking.length > 0 ? { ...use, lacking } : [];
  });
  for (const alike of groupBy(gaps, ({ file, lacking, certain }) => `${file} ${lacking} ${certain}`).values()) {
    const [first] = alike;
    const numbers = [...new Set(alike.map(({ number }) => `@${number}`))];
    const isEverywhere = first.lacking.length === languages.length;
    const where = isEverywhere ? "" : ` for ${listed(first.lacking)}`;
    yield {
      rule: MISSING_TEXT,
      ...placeOf(layer, first),
      // The condition may be about the language.
      severity: first.certain ? "error" : isEverywhere ? "warning" : "note",
      message: `${listed(numbers, { most: 8 })} ${numbers.length > 1 ? "are" : "is"} in no TRA that is loaded${where}, so the install fails${first.certain ? "" : " if it gets here"}.`,
      hint: isEverywhere
        ? "Add the text to a TRA, or correct the number."
        : "Add the text, or load a complete language's TRA first.",
      cause: `${numbers.join(" ")}${where}`,
    };
  }
  yield* faults;
}
