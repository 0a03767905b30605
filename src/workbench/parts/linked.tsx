import type { ShownLink, Span } from "../../operations/requests/record/shown-link.ts";
import { hrefOfTarget } from "../places.ts";
import { href } from "../route.ts";

const REMARKS: Partial<Record<ShownLink["state"], string>> = {
  absent: "not there; Findings says whether that matters",
};

/** Text in which each name leads to what it names. */
export function Linked({ spans }: { spans: readonly Span[] }) {
  return spans.map(({ text, link }) => (link ? <Name {...link} text={text} /> : text));
}

function Name({ text, target, state, certain }: ShownLink & { text: string }) {
  const title = [certain ? target : `perhaps ${target}`, REMARKS[state]].filter(Boolean).join(": ");
  return (
    <>
      <a href={hrefOfTarget(target)} class={`name ${state}${certain ? "" : " doubtful"}`} title={title}>
        {text}
      </a>
      {state === "missing" && <span class="tag warning after">missing</span>}
    </>
  );
}

/** From any view of a thing to its references. `contents` words the link to its contents, where there is one. */
export function ReferenceLinks({ target, contents }: { target: string; contents?: string }) {
  return (
    <span class="row">
      {contents && <a href={href("file", target)}>{contents}</a>}
      <a href={href("file", target, { show: "uses" })}>Used by</a>
      <a href={href("file", target, { show: "needs" })}>Needs</a>
    </span>
  );
}
