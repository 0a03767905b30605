import { extensionOf, stemOf } from "../../../core/paths.ts";
import { counted } from "../../../core/words.ts";
import type { Loot, ReadingId } from "../../../infinity/loot/api.ts";
import { lootReadings } from "../../../infinity/loot/readings.ts";
import { useAnswer, useUneditedAnswer } from "../../link/request.ts";
import { Answered, Empty, Heading, type Parent, Problem, Provenance, Switch } from "../../parts/basics.tsx";
import { ReferenceLinks } from "../../parts/linked.tsx";
import { WithPicker } from "../../parts/picker.tsx";
import { href, setOptions } from "../../route.ts";
import type { ViewProps } from "../index.ts";
import { ItemSourcesAnswer } from "./item-sources.tsx";
import { Placeholder } from "./placeholder.tsx";
import { Drops, Holders, TotalsFigures } from "./totals.tsx";

export function LootView({ subject, options, state }: ViewProps) {
  const reading = lootReadings().find(({ id }) => id === options.reading)?.id ?? "default";
  const placeholders = useAnswer("placeholders", { reading });
  const names = placeholders.answer?.toSorted();
  const current = subject || (names?.find((name) => name.startsWith("rndtre")) ?? names?.[0] ?? "");
  const isItem = extensionOf(current) === "itm" && !placeholders.answer?.includes(stemOf(current));
  return (
    <Lists current={current} placeholders={names}>
      {current === "" ? (
        <Answered to={placeholders}>
          {() => (
            <Empty title="No treasure table is loaded">
              Add the game's folder under Files, or choose a creature, an area or an item.
            </Empty>
          )}
        </Answered>
      ) : isItem ? (
        <Item name={current} reading={reading} />
      ) : (
        <Subject name={current} reading={reading} isRenamed={state.edits.some(({ kind }) => kind === "rename")} />
      )}
    </Lists>
  );
}

function Lists({ current, placeholders, children }: Parent & { current: string; placeholders: string[] | undefined }) {
  // No edit changes a name, so these are not read again after each.
  const groups = {
    Treasure: placeholders?.map((name) => ({ name })),
    Areas: useUneditedAnswer("namedOfType", "are").answer,
    Creatures: useUneditedAnswer("namedOfType", "cre").answer,
    "Where to find": useUneditedAnswer("namedOfType", "itm").answer,
  };
  return (
    <WithPicker label="loot" groups={groups} current={current} hrefOf={(name) => href("loot", name)}>
      {children}
    </WithPicker>
  );
}

interface SubjectProps {
  readonly name: string;
  readonly reading: ReadingId;
}

/** After a rename, the old odds would be those of what looks like another item. */
function Subject({ name, reading, isRenamed }: SubjectProps & { isRenamed: boolean }) {
  const [asked, unedited] = [useAnswer("loot", name, { reading }), useUneditedAnswer("loot", name, { reading })];
  const { answer } = asked;
  const before = !isRenamed && unedited.answer?.reading === answer?.reading ? unedited.answer : undefined;
  return (
    <>
      <Heading name={name} title={answer?.kind === "creature" ? answer.name : undefined}>
        {answer?.kind === "area" && <a href={href("spawns", answer.subject.split("/")[0])}>What spawns here</a>}
        {answer && answer.kind !== "placeholder" && (
          <ReferenceLinks target={answer.subject.split("/")[0] ?? ""} contents="Fields" />
        )}
        <ReadingSwitch reading={reading} />
      </Heading>
      <Answered to={asked}>{(shown) => <LootAnswer answer={shown} before={before} />}</Answered>
    </>
  );
}

function LootAnswer({ answer, before }: { answer: Loot; before: Loot | undefined }) {
  const holders = answer.kind === "area" ? [...answer.containers, ...answer.actors] : [];
  const dead = holders.filter(({ traits }) => traits.includes("dead")).length;
  const unread = holders.filter(({ problem }) => problem).length;
  return (
    <>
      <div class="row fields">
        <TotalsFigures totals={answer} before={before} />
        <p class="notes push">Dice: {answer.dice}.</p>
      </div>
      <Problem>{answer.unknown.join(" ")}</Problem>
      {answer.kind === "creature" && answer.dead && <p class="problem">It is dead already, so nobody can kill it.</p>}
      {dead > 0 && dead < holders.length && <p class="notes">These totals leave out {counted(dead, "dead actor")}.</p>}
      {unread > 0 && (
        <p class="problem">
          The loot of {counted(unread, "holder")} is not known in full, so these totals may be too low.
        </p>
      )}
      {answer.kind === "placeholder" ? (
        <Placeholder answer={answer} before={before?.kind === "placeholder" ? before : undefined} />
      ) : (
        <Drops totals={answer} />
      )}
      {answer.kind === "area" && <Holders area={answer} />}
      <Provenance notes={answer.doubts} sources={answer.sources} />
    </>
  );
}

function Item({ name, reading }: SubjectProps) {
  const asked = useAnswer("itemSources", name, { reading });
  return (
    <>
      <Heading name={name} title={asked.answer?.name}>
        <ReferenceLinks target={name} contents="Fields" />
        <ReadingSwitch reading={reading} />
      </Heading>
      <Answered to={asked}>
        {(answer) => (
          <>
            <Problem>{answer.unknown.join(" ")}</Problem>
            <ItemSourcesAnswer {...answer} />
            <Provenance notes={[`Dice: ${answer.dice}.`, ...answer.doubts]} sources={answer.sources} />
          </>
        )}
      </Answered>
    </>
  );
}

function ReadingSwitch({ reading }: Pick<SubjectProps, "reading">) {
  return (
    <div class="row push">
      <span class="soft">Reading of the dice</span>
      <Switch
        label="Reading of the dice"
        value={reading}
        among={lootReadings().map(({ id }) => id)}
        onChoose={(chosen) => setOptions({ reading: chosen })}
      />
    </div>
  );
}
