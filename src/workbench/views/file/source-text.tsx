import type { Body } from "../../../operations/requests/record/contents.ts";
import type { Span } from "../../../operations/requests/record/shown-link.ts";
import { useFolded } from "../../parts/basics.tsx";
import { Linked } from "../../parts/linked.tsx";
import { useInSight } from "./in-sight.ts";

const LINES_SHOWN = 1_000;

/** The lines of a compiled script are not those printed, so there the line is found by the `target` that it names. */
export function SourceText({
  lines,
  isPrinted,
  line,
  target,
}: Extract<Body, { kind: "text" }> & { line: number; target: string | undefined }) {
  const wanted = isPrinted
    ? lines.findIndex((spans) => spans.some(({ link }) => link && link.target === target))
    : line - 1;
  const [shown, more] = useFolded(`lines to ${wanted}`, lines, LINES_SHOWN + Math.max(0, wanted || 0));
  return (
    <>
      <ol class="source">
        {shown.map((spans, at) => (
          <Line key={at} spans={spans} isWanted={at === wanted} />
        ))}
      </ol>
      {more}
    </>
  );
}

function Line({ spans, isWanted }: { spans: readonly Span[]; isWanted: boolean }) {
  return (
    <li ref={useInSight(isWanted)} class={isWanted ? "wanted" : undefined}>
      <Linked spans={spans} />
    </li>
  );
}
