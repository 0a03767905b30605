import { grouped } from "../../../core/words.ts";
import type { Body } from "../../../operations/requests/record/contents.ts";
import { layerLabel } from "../../layers.ts";
import { useAnswer } from "../../link/request.ts";
import { Answered, Card, Problem, Provenance, Switch, useFolded } from "../../parts/basics.tsx";
import { Linked } from "../../parts/linked.tsx";
import { List } from "../../parts/list.tsx";
import { hrefOfField } from "../../places.ts";
import { type Route, setOptions } from "../../route.ts";
import { useRowCells } from "../tables/row-cells.ts";
import { Conversation } from "./conversation.tsx";
import { Fields } from "./fields.tsx";
import { SourceText } from "./source-text.tsx";

interface ContentsProps {
  readonly name: string;
  readonly options: Route["options"];
}

export function Contents({ name, options }: ContentsProps) {
  return (
    <Answered to={useAnswer("contents", name, options.file, options.path)}>
      {({ source, body }) => (
        <>
          {typeof body === "string" ? <Problem>{body}</Problem> : <Shown {...{ name, options, body }} />}
          <Copies name={name} shown={source.file} />
        </>
      )}
    </Answered>
  );
}

function Shown({ name, options, body }: ContentsProps & { body: Body }) {
  if (body.kind === "binary") return <p class="soft">This kind of file cannot be shown.</p>;
  if (body.kind === "text")
    return (
      <Card title={body.isPrinted ? "As text" : "Source"}>
        <SourceText {...body} line={Number(options.line)} target={options.target} />
      </Card>
    );
  const as = body.conversation ? (options.as ?? (options.path ? "fields" : "conversation")) : "fields";
  const tools = body.conversation && (
    <Switch<string>
      label="Show as"
      value={as}
      among={[
        ["conversation", "Conversation"],
        ["fields", "Fields"],
      ]}
      onChoose={(chosen) => setOptions({ as: chosen })}
    />
  );
  return (
    <>
      {!body.conversation && body.summary.length > 0 && (
        <Summary lines={body.summary} name={name} file={options.file} />
      )}
      <Card title={as === "fields" ? "Fields" : "Conversation"} tools={tools}>
        {body.conversation && as !== "fields" ? (
          <Conversation lines={body.conversation} />
        ) : (
          <Fields name={name} file={options.file} path={[]} wanted={body.at} />
        )}
      </Card>
    </>
  );
}

function Summary({
  lines,
  name,
  file,
}: {
  lines: Extract<Body, { kind: "record" }>["summary"];
  name: string;
  file: string | undefined;
}) {
  const [shown, more] = useFolded("summary", lines, 20);
  return (
    <Card title="In short">
      <dl class="values summary">
        {shown.map(({ label, text, path }, at) => (
          <div key={at}>
            <dt>{label}</dt>
            <dd>
              {text}{" "}
              {path && (
                <a class="notes" href={hrefOfField({ resource: name, file, path })}>
                  fields
                </a>
              )}
            </dd>
          </div>
        ))}
      </dl>
      {more}
    </Card>
  );
}

function Copies({ name, shown }: { name: string; shown: string }) {
  return (
    <Answered to={useAnswer("which", name)}>
      {({ winner, hidden, notes }) => (
        <Card title="Copies">
          <List
            of={[winner, ...hidden]}
            columns={[
              {
                title: "Layer",
                cell: (copy) => (
                  <>
                    {layerLabel(copy)}{" "}
                    <span class={copy === winner ? "tag accent" : "tag"}>{copy === winner ? "loaded" : "hidden"}</span>
                  </>
                ),
              },
              {
                title: "File",
                cell: ({ file }) => (
                  <code class="notes">
                    {file === shown ? file : <a href={hrefOfField({ resource: name, file })}>{file}</a>}
                  </code>
                ),
              },
              { title: "Bytes", isNumber: true, cell: ({ size }) => (size === null ? "absent" : grouped(size)) },
            ]}
          />
          <Provenance notes={notes} />
        </Card>
      )}
    </Answered>
  );
}

export function RowContents({ table, row }: { table: string; row: number }) {
  return (
    <Card title="Cells">
      <Answered to={useRowCells(table, row)}>
        {(cells) => (
          <dl class="values">
            {cells.map(({ column, value, words, setBy }, at) => (
              <div key={at}>
                <dt>{column}</dt>
                <dd>
                  <Linked spans={[value]} />{" "}
                  <span class="soft">
                    {words} {setBy && `set by ${setBy}`}
                  </span>
                </dd>
              </div>
            ))}
          </dl>
        )}
      </Answered>
    </Card>
  );
}
