import type { EngineId } from "../../../core/engine.ts";
import type { ShownReference } from "../../../core/references/shown.ts";
import { counted } from "../../../core/words.ts";
import type { Need, Uses } from "../../../operations/references/api.ts";
import { layerLabel } from "../../layers.ts";
import { useAnswer } from "../../link/request.ts";
import { Answered, Card, OptionBox, Provenance } from "../../parts/basics.tsx";
import { Linked } from "../../parts/linked.tsx";
import { List } from "../../parts/list.tsx";
import { Unread } from "../../parts/unread.tsx";
import { hrefOfField, hrefOfTarget } from "../../places.ts";
import type { Route } from "../../route.ts";

interface ReferencesProps {
  readonly target: string;
  readonly options: Route["options"];
}

export function UsedBy({ target, options, engine }: ReferencesProps & { engine: EngineId }) {
  return (
    <Answered to={useAnswer("uses", target, options.all !== undefined)}>
      {(answer) => (
        <>
          <div class="row">
            <p class="lead">
              {usesSentence(answer)} {answer.notes.join(" ")}
            </p>
            {engine === "aurora" && <OptionBox name="all">The game's own files too</OptionBox>}
          </div>
          <Unread files={answer.unreadable} />
          <Places title="Used by" of={answer.references.filter(({ certain }) => certain)} />
          <Places
            title="Perhaps, by a string or a built name"
            of={answer.references.filter(({ certain }) => !certain)}
          />
          <Places title="It belongs to" of={answer.definitions} />
          <Provenance notes={answer.notSearched} />
        </>
      )}
    </Answered>
  );
}

function usesSentence({ references, unreadable }: Uses): string {
  const certain = references.filter((each) => each.certain);
  const files = counted(new Set(certain.map(({ resource }) => resource)).size, "resource");
  if (certain.length > 0) return `It is named ${counted(certain.length, "time")} in ${files}.`;
  return `Nothing${unreadable.length > 0 ? " that could be read" : ""} ${references.length > 0 ? "is certain to name" : "names"} it.`;
}

const ROLES: Readonly<Record<string, string>> = { lists: "palette entry", copies: "placed copy" };

function Places({ title, of }: { title: string; of: readonly ShownReference[] }) {
  return of.length === 0 ? null : (
    <Card title={title}>
      <List
        name={title}
        of={of}
        most={50}
        columns={[
          { title: "Resource", cell: (each) => <a href={hrefOfField(each)}>{each.resource}</a> },
          {
            title: "Where",
            cell: ({ path, line, owner, role = "" }) => (
              <>
                {path ?? (line && `line ${line}`)} <span class="soft">{owner}</span>{" "}
                {ROLES[role] && <span class="tag">{ROLES[role]}</span>}
              </>
            ),
          },
          { title: "Layer", cell: (each) => <span class="soft">{layerLabel(each)}</span> },
        ]}
      />
    </Card>
  );
}

export function Needs({ target, options }: ReferencesProps) {
  const isDeep = options.deep !== undefined;
  return (
    <Answered to={useAnswer("needs", target, isDeep, options.file)}>
      {({ needs, unreadable, notSearched }) => {
        const missing = needs.filter(isMissing);
        const groups = {
          Missing: missing,
          "In your files": needs.filter(({ found, isStock }) => found && !isStock),
          "In the game": needs.filter(({ found, isStock }) => found && isStock),
          "The open files cannot tell": needs.filter(({ found }) => found === null),
          "Not there; Findings says whether that matters": needs.filter(
            (need) => need.found === false && !isMissing(need),
          ),
        };
        return (
          <>
            <div class="row">
              <p class="lead">
                It names {counted(needs.length, "thing")}
                {missing.length > 0 && `, of which ${counted(missing.length, "is", "are")} missing`}.
              </p>
              <OptionBox name="deep">Also what those need</OptionBox>
            </div>
            <Unread files={unreadable} />
            {Object.entries(groups).map(([title, of]) => (
              <NeedList key={title} {...{ title, of, isDeep }} />
            ))}
            <Provenance notes={notSearched} />
          </>
        );
      }}
    </Answered>
  );
}

function isMissing({ found, isOptional, certain }: Need): boolean {
  return found === false && !isOptional && certain;
}

function NeedList({ title, of, isDeep }: { title: string; of: readonly Need[]; isDeep: boolean }) {
  const name = (need: Need) => {
    const { target, certain, label } = need;
    return (
      <>
        <Linked spans={[{ text: target, link: { target, certain, state: isMissing(need) ? "missing" : "found" } }]} />{" "}
        <span class="soft">{label}</span>
      </>
    );
  };
  return of.length === 0 ? null : (
    <Card title={title}>
      <List
        name={title}
        of={of}
        columns={[
          { title: "Name", cell: name },
          isDeep && { title: "Needed by", cell: ({ neededBy }) => <a href={hrefOfTarget(neededBy)}>{neededBy}</a> },
          of.some(({ layer }) => layer) && { title: "Layer", cell: ({ layer }) => <span class="soft">{layer}</span> },
        ]}
      />
    </Card>
  );
}
