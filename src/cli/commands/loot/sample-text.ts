import { percent } from "../../../core/numbers.ts";
import { counted, grouped } from "../../../core/words.ts";
import type { Sample, SampledLoot } from "../../../infinity/loot/sample.ts";
import { headOf } from "../../answer-text.ts";
import { bold, columns, dim, type Lines, wrapped } from "../../text.ts";
import { headline, itemCells, mean, provenanceText, section } from "./words.ts";

const SAMPLES_SHOWN = 20;

export function sampleText(answer: SampledLoot, all: boolean): Lines {
  const { subject, rolls, seed, samples, gold, meanGold } = answer;
  const shown = all || rolls <= SAMPLES_SHOWN ? samples : samples.slice(0, 5);
  const width = String(shown.length).length;
  return [
    headline(
      `${counted(rolls, "roll")} of ${subject} with seed ${seed} gave ${mean(`${gold}/${rolls}`)} gold on average; the exact mean is ${mean(meanGold)}.`,
      answer,
    ),
    "",
    shown.map((sample, at) =>
      wrapped(dropText(sample), { width: 96 - width }).map(
        (line, row) => `  ${dim((row === 0 ? String(at + 1) : "").padStart(width))}  ${line}`,
      ),
    ),
    shown.length < rolls && dim(`  … and ${grouped(rolls - shown.length)} more.`),
    rolls > SAMPLES_SHOWN && tallyLines(answer, all),
    provenanceText(answer),
  ];
}

function dropText({ gold, items }: Sample): string {
  return (
    [...(gold > 0 ? [`${grouped(gold)} gold`] : []), ...items.map((item) => itemCells(item)[0])].join(", ") || "nothing"
  );
}

function tallyLines({ tally, rolls }: SampledLoot, all: boolean): Lines {
  const { shown, more } = headOf(tally, 15, all);
  const rows = shown.map(({ times, atLeastOne, count, ...item }) => [
    grouped(times),
    percent(times === rolls ? "1" : times === 0 ? "0" : `${times}/${rolls}`),
    percent(atLeastOne),
    ...itemCells(item),
  ]);
  const header = ["times", "seen", "exact", "item"].map(bold);
  return tally.length > 0 && section("Over all the rolls:", columns([header, ...rows], { right: [0, 1, 2] }), more);
}
