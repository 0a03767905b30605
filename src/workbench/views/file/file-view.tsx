import { useMemo } from "preact/hooks";
import { grouped } from "../../../core/words.ts";
import type { Contents } from "../../../operations/cat.ts";
import { useAnswer } from "../../link/request.ts";
import { Answered, Card, Heading, Provenance, useFolded } from "../../parts/basics.tsx";
import { List } from "../../parts/list.tsx";
import { Page } from "../../parts/picker.tsx";
import type { ViewProps } from "../index.ts";
import "./file.css";

/** Any resource that has no picture: where it comes from, and what it holds. */
export function FileView({ subject, options: { path } }: ViewProps) {
  const [copies, contents, value] = [
    useAnswer("which", subject),
    useAnswer("cat", subject),
    useAnswer("fieldAt", subject, path),
  ];
  return (
    <Page key={subject} isNarrow>
      <Heading name={subject}>{path && <span class="tag">{path}</span>}</Heading>
      {path && value.answer && (
        <Card title="The object">
          <ul class="object-fields">
            {value.answer.map(({ label, text, isMeant }, at) => (
              <li key={at}>
                {isMeant ? (
                  <mark>
                    {label}: {text}
                  </mark>
                ) : (
                  `${label}: ${text}`
                )}
              </li>
            ))}
          </ul>
        </Card>
      )}
      <Answered to={copies}>
        {({ winner, hidden, notes }) => (
          <>
            <Card title="Copies">
              <List
                of={[winner, ...hidden]}
                columns={[
                  {
                    title: "Layer",
                    cell: (copy) => [
                      copy.layer,
                      " ",
                      <span key="tag" class={copy === winner ? "tag accent" : "tag"}>
                        {copy === winner ? "loaded" : "hidden"}
                      </span>,
                    ],
                  },
                  { title: "File", cell: ({ file }) => <code class="soft">{file}</code> },
                  { title: "Bytes", isNumber: true, cell: ({ size }) => (size === null ? "absent" : grouped(size)) },
                ]}
              />
              <Provenance notes={notes} />
            </Card>
            <Card title="Contents">
              {contents.failure?.code === "unsupported" ? (
                <p class="soft">This kind of file cannot be shown as text.</p>
              ) : (
                <Answered to={contents}>{(shown) => <Text contents={shown} />}</Answered>
              )}
            </Card>
          </>
        )}
      </Answered>
    </Page>
  );
}

function Text({ contents }: { contents: Contents }) {
  const [lines, more] = useFolded(
    "lines",
    useMemo(() => linesOf(contents), [contents]),
    400,
  );
  return (
    <>
      <pre>{lines.join("\n")}</pre>
      {more}
    </>
  );
}

function linesOf(contents: Contents): string[] {
  if (contents.kind === "talk") return contents.entries.flatMap(({ id, text }) => (text ? `${id}\t${text}` : []));
  if (contents.kind === "text") return contents.text.split("\n");
  if (contents.kind === "gff") return contents.json.split("\n");
  return JSON.stringify(contents.kind === "fields" ? contents.fields : contents, undefined, 2).split("\n");
}
