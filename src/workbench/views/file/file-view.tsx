import type { EngineId } from "../../../core/engine.ts";
import type { About } from "../../../operations/requests/record/about.ts";
import { useAnswer } from "../../link/request.ts";
import { Answered, Heading, Switch } from "../../parts/basics.tsx";
import { HiddenCopy } from "../../parts/hidden-copy.tsx";
import { Page } from "../../parts/picker.tsx";
import { placeOf } from "../../places.ts";
import { href, setOptions } from "../../route.ts";
import type { ViewProps } from "../index.ts";
import { Contents, RowContents } from "./contents.tsx";
import { Needs, UsedBy } from "./references.tsx";
import { Rename, useReturnFromUndoneRename } from "./rename.tsx";
import "./file.css";

/** Anything that a file can point at: a resource, a row, a tag, a faction, a string or a quest. */
export function FileView(props: ViewProps) {
  return (
    <Page key={`${props.subject} ${props.options.file}`}>
      <Subject {...props} />
    </Page>
  );
}

function Subject(props: ViewProps) {
  return (
    <Answered to={useAnswer("about", props.subject, props.options.file)}>
      {(about) => <Sides {...props} about={about} />}
    </Answered>
  );
}

function Sides({ subject, options, state, about }: ViewProps & { about: About }) {
  const { kind, exists, title } = about;
  useReturnFromUndoneRename(subject, about);
  const sides = [
    ...(exists && (kind === "resource" || kind === "row") && !subject.endsWith(".2da")
      ? [["contents", "Contents"] as const]
      : []),
    ["uses", "Used by"] as const,
    ...(exists && kind !== "strref" ? [["needs", "Needs"] as const] : []),
  ];
  const [side = "uses"] = sides.find(([id]) => id === options.show) ?? sides[0] ?? [];
  const elsewhere = exists && otherView(state.engine, subject, about);
  return (
    <>
      <Heading name={subject} title={kind === "strref" ? undefined : title}>
        {about.companions.map((name) => (
          <a key={name} href={href("file", name)}>
            {name}
          </a>
        ))}
        {elsewhere && <a href={elsewhere.href}>{elsewhere.label}</a>}
        <div class="row push">
          {exists && <Rename subject={subject} about={about} />}
          <Switch<string> label="Show" value={side} among={sides} onChoose={(show) => setOptions({ show })} />
        </div>
      </Heading>
      {about.hiddenBy && <HiddenCopy by={about.hiddenBy} />}
      {kind === "strref" && title && <p class="lead">{title}</p>}
      {side === "uses" && <UsedBy target={subject} options={options} engine={state.engine} />}
      {side === "needs" && <Needs target={subject} options={options} />}
      {side === "contents" &&
        (kind === "row" ? (
          <RowContents table={about.scope} row={Number(about.key)} />
        ) : (
          <Contents name={subject} options={options} />
        ))}
    </>
  );
}

const WORDINGS: Readonly<Record<string, string>> = {
  loot: "In Loot",
  bodies: "In Bodies",
  tables: "In Tables",
  factions: "In Factions",
};

function otherView(engine: EngineId, subject: string, { kind, scope, key, title }: About) {
  const address =
    kind === "row"
      ? href("tables", scope, { show: "cells", row: key })
      : kind === "faction"
        ? href("factions", "", { faction: title })
        : kind === "resource"
          ? placeOf(engine, subject).href
          : "";
  const label = WORDINGS[address.split(/[/?]/)[1] ?? ""];
  return label ? { href: address, label } : undefined;
}
