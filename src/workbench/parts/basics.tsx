// The few shapes that every view is made of.
import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import type { Source } from "../../core/layer.ts";
import { grouped } from "../../core/words.ts";
import { type Asked, isServed } from "../link/ask.ts";
import { inPageWords } from "../page-words.ts";

export interface Parent {
  readonly children?: ComponentChildren;
}

/** Draws an answer once it is there, or says why there is none. */
export function Answered<Answer>({ to, children }: { to: Asked<Answer>; children(answer: Answer): ComponentChildren }) {
  return (
    <div class="answered" aria-busy={to.isPending}>
      {to.failure ? <Problem>{to.failure.message}</Problem> : to.answer !== undefined && children(to.answer)}
    </div>
  );
}

/** A sentence of the library's, which may advise a command. */
export function Advice({ children }: Parent) {
  return typeof children === "string" ? inPageWords(children, isServed) : children;
}

export function Problem({ children }: Parent) {
  return children ? (
    <p class="problem" role="alert">
      <Advice>{children}</Advice>
    </p>
  ) : null;
}

export function Empty({ title, children }: Parent & { title: string }) {
  return (
    <div class="empty">
      <h2>{title}</h2>
      <p>{children}</p>
    </div>
  );
}

export function Heading({ title, name, children }: Parent & { title?: string | null | undefined; name: string }) {
  return (
    <div class="row">
      <h1>{title || name}</h1>
      {title && <code class="soft">{name}</code>}
      {children}
    </div>
  );
}

export function Card({ title, tools, children }: Parent & { title: string; tools?: ComponentChildren }) {
  return (
    <section class="card stack" aria-label={title}>
      <div class="row">
        <h2>{title}</h2>
        {tools && <div class="row push">{tools}</div>}
      </div>
      {children}
    </section>
  );
}

/** What scrolls must take the focus, or the keyboard could not scroll it. */
export function Scrolls({ label, isTall, children }: Parent & { label: string; isTall?: boolean }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: see above
    <section class={isTall ? "scrolls tall" : "scrolls"} tabIndex={0} aria-label={label}>
      {children}
    </section>
  );
}

export function Figures({ of }: { of: Readonly<Record<string, ComponentChildren>> }) {
  return (
    <dl class="figures">
      {Object.entries(of).map(
        ([label, value]) =>
          value !== undefined && (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

/** An answer's doubts, and the files that it rests on. */
export function Working({ notes = [], sources = [] }: { notes?: readonly string[]; sources?: readonly Source[] }) {
  const read = sources.map(({ resource, layer }) => `${resource} (${layer})`).join(", ");
  const lines = [...notes, ...sources.flatMap((source) => source.notes ?? []), ...(read ? [`Read from ${read}.`] : [])];
  return lines.length === 0 ? null : (
    <ul class="notes">
      {lines.map((line) => (
        <li key={line}>
          <Advice>{line}</Advice>
        </li>
      ))}
    </ul>
  );
}

export function Field({ label, children }: Parent & { label: string }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

interface ChoiceProps<Value> {
  readonly label: string;
  readonly value: Value;
  /** Each a value, or a value and its wording. */
  readonly among: readonly (Value | readonly [Value, string])[];
  onChoose(value: Value): void;
}

function pairs<Value extends string>(among: ChoiceProps<Value>["among"]): (readonly [Value, string])[] {
  return among.map((each) => (typeof each === "string" ? [each, each] : each));
}

export function Select<Value extends string>({ label, value, among, onChoose }: ChoiceProps<Value>) {
  return (
    <Field label={label}>
      <select aria-label={label} value={value} onChange={(event) => onChoose(event.currentTarget.value as Value)}>
        {pairs(among).map(([each, wording]) => (
          <option key={each} value={each}>
            {wording}
          </option>
        ))}
      </select>
    </Field>
  );
}

export function Switch<Value extends string>({ label, value, among, onChoose }: ChoiceProps<Value>) {
  const name = useId();
  return (
    <fieldset class="switch" aria-label={label}>
      {pairs(among).map(([each, wording]) => (
        <label key={each}>
          <input type="radio" name={name} checked={each === value} onChange={() => onChoose(each)} />
          {wording}
        </label>
      ))}
    </fieldset>
  );
}

/** The head of a long list, and a button for more of it. */
export function useFolded<Item>(items: readonly Item[], step: number): [readonly Item[], ComponentChildren] {
  const [count, setCount] = useState(step);
  const more = items.length > count && (
    <p>
      <button type="button" class="quiet" onClick={() => setCount(count * 4)}>
        Show more ({grouped(items.length - count)} left)
      </button>
    </p>
  );
  return [items.slice(0, count), more];
}

/** Runs what a button does, and keeps its error for showing. */
export function useAttempt(): [
  problem: string | undefined,
  attempt: (work: () => Promise<unknown>) => Promise<void>,
  forget: () => void,
] {
  const [problem, setProblem] = useState<string>();
  const attempt = (work: () => Promise<unknown>): Promise<void> =>
    work().then(
      () => setProblem(undefined),
      (error: Error) => setProblem(error.message),
    );
  return [problem, attempt, () => setProblem(undefined)];
}
