// The few shapes that every view is made of.
import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import type { Advice } from "../../core/advice.ts";
import type { Source } from "../../core/layer.ts";
import { grouped } from "../../core/words.ts";
import { controlFor } from "../actions.ts";
import { layerLabel } from "../layers.ts";
import type { AnswerState } from "../link/request.ts";
import { route, setOptions } from "../route.ts";
import { useKept } from "./kept.ts";

export interface Parent {
  readonly children?: ComponentChildren;
}

/** Draws an answer once it is there, or says why there is none. */
export function Answered<Answer>({
  to,
  children,
}: {
  to: AnswerState<Answer>;
  children(answer: Answer): ComponentChildren;
}) {
  return (
    <div class="answered" aria-busy={to.isPending}>
      {to.failure ? <Problem of={to.failure} /> : to.answer !== undefined && children(to.answer)}
    </div>
  );
}

/** Text of the library's, with the page's own control in place of the command that it names. */
export function Advised({ text, action }: Advice) {
  const control = action === undefined ? undefined : controlFor(action);
  const at = action === undefined ? -1 : text.lastIndexOf(action);
  if (!control || at < 0) return text;
  return (
    <>
      {text.slice(0, at)}
      {control.href ? <a href={control.href}>{control.label}</a> : control.label}
      {text.slice(at + (action?.length ?? 0))}
    </>
  );
}

export function Problem({ of, children, onClose }: Parent & { of?: Advice | undefined; onClose?(): void }) {
  return of || children ? (
    <p class="problem" role="alert">
      {of ? <Advised {...of} /> : children}{" "}
      {onClose && (
        <button type="button" class="quiet" onClick={onClose}>
          Close
        </button>
      )}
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
export function Provenance({ notes = [], sources = [] }: { notes?: readonly string[]; sources?: readonly Source[] }) {
  const read = sources.map((source) => `${source.resource} (${layerLabel(source)})`).join(", ");
  const doubts = new Set([...notes, ...sources.flatMap((source) => source.notes ?? [])]);
  const lines = [...doubts, ...(read ? [`Read from ${read}.`] : [])];
  return lines.length === 0 ? null : (
    <ul class="notes">
      {lines.map((line) => (
        <li key={line}>{line}</li>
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

/** A checkbox for an option of the address. */
export function OptionBox({ name, children }: Parent & { name: string }) {
  const isOn = route.value.options[name] !== undefined;
  return (
    <label class="push">
      <input type="checkbox" checked={isOn} onChange={() => setOptions({ [name]: isOn ? undefined : "yes" })} />{" "}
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

/** The head of a long list, and a button for more of it. `name` tells it from the view's other lists. */
export function useFolded<Item>(
  name: string,
  items: readonly Item[],
  step: number,
  options?: { isForView: boolean },
): [readonly Item[], ComponentChildren] {
  const [count, setCount] = useKept(`more ${name}`, step, options);
  const more = items.length > count && (
    <p>
      <button type="button" class="quiet" onClick={() => setCount(count * 4)}>
        Show more ({grouped(items.length - count)} left)
      </button>
    </p>
  );
  return [items.slice(0, count), more];
}

/** Runs what a button does, and keeps its error for showing. It resolves to false where the work failed or gave false. */
export function useAttempt(): [
  problem: Advice | undefined,
  attempt: (work: () => Promise<unknown>, about?: string) => Promise<boolean>,
  forget: () => void,
] {
  const [problem, setProblem] = useState<Advice>();
  const attempt = async (work: () => Promise<unknown>, about?: string): Promise<boolean> => {
    setProblem(undefined);
    try {
      return (await work()) !== false;
    } catch (error) {
      const { message, cause } = error as Error;
      setProblem({ text: about ? `${about}: ${message}` : message, action: cause as string | undefined });
      return false;
    }
  };
  return [problem, attempt, () => setProblem(undefined)];
}
