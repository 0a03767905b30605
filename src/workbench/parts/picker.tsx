import { useRef } from "preact/hooks";
import type { Named } from "../../operations/requests/search.ts";
import { type Parent, useFolded } from "./basics.tsx";
import { useKept, useKeptScroll } from "./kept.ts";
import "./picker.css";

interface PickerProps {
  /** What the list holds: `tables`. */
  readonly label: string;
  readonly groups: Readonly<Record<string, readonly Named[] | undefined>>;
  readonly current: string;
  hrefOf(name: string): string;
}

/** A view with the list of what it can show at its side. */
export function WithPicker({ children, ...props }: PickerProps & Parent) {
  const [filter, setFilter] = useKept("picker filter", "", { isForView: true });
  const wanted = filter.trim().toLowerCase();
  const groups = Object.entries(props.groups)
    .map(([heading, items = []]) => ({
      heading,
      items: items.filter(({ name, title }) => `${name} ${title ?? ""}`.toLowerCase().includes(wanted)),
    }))
    .filter(({ items }) => items.length > 0);
  return (
    <>
      <nav class="picker" hidden={!wanted && groups.length === 0} aria-label={props.label} onKeyDown={moveFocus}>
        <input
          type="search"
          aria-label={`Filter ${props.label}`}
          placeholder={`Filter ${props.label}`}
          value={filter}
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
        <div>
          {groups.map((group) => (
            <Group key={group.heading} {...props} {...group} />
          ))}
          {wanted && groups.length === 0 && <p class="soft">Nothing matches.</p>}
        </div>
      </nav>
      <Page key={props.current}>{children}</Page>
    </>
  );
}

export function Page({ children, isNarrow }: Parent & { isNarrow?: boolean }) {
  const box = useRef<HTMLDivElement>(null);
  useKeptScroll(box);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and the skip button leads here
    <div ref={box} class={isNarrow ? "page narrow" : "page"} tabIndex={0}>
      {children}
    </div>
  );
}

export function focusPage(): void {
  document.querySelector<HTMLElement>(".page")?.focus();
}

function Group({ heading, items, current, hrefOf }: PickerProps & { heading: string; items: readonly Named[] }) {
  const [shown, more] = useFolded(heading, items, 30, { isForView: true });
  return (
    <>
      <h2>{heading}</h2>
      <ul>
        {shown.map(({ name, title }, at) => (
          <li key={name}>
            <a href={hrefOf(name)} aria-current={name === current} tabIndex={at === 0 || name === current ? 0 : -1}>
              {title ?? name} {title && <small class="soft">{name}</small>}
            </a>
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}

/** Arrows walk the list, so that Tab need not. */
function moveFocus(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>("input, a, button")];
  stops[stops.indexOf(event.target as HTMLElement) + step]?.focus();
}
