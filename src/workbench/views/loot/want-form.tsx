import { stemOf } from "../../../core/paths.ts";
import type { PlaceholderLoot } from "../../../infinity/loot/answers.ts";
import { makeEdit } from "../../link/editing.ts";
import { useUneditedAnswer } from "../../link/request.ts";
import { Card, Field, Problem, useAttempt } from "../../parts/basics.tsx";

export function WantForm({ answer: { subject, reading } }: { answer: PlaceholderLoot }) {
  const [problem, attempt, forget] = useAttempt();
  const items = useUneditedAnswer("namedOfType", "itm").answer ?? [];
  const want = async (form: FormData): Promise<void> => {
    const [item = "", typed = "", instead = ""] = ["item", "chance", "instead"].map((name) =>
      String(form.get(name)).trim(),
    );
    // The label asks for a percentage, so a bare number is one.
    const chance = /[%/]/.test(typed) ? typed : `${typed}%`;
    const insteadOf = instead.split(/[\s,]+/).filter(Boolean);
    if (!(await makeEdit({ kind: "wantOdds", given: [subject, { wants: [{ item, chance }], insteadOf, reading }] })))
      throw new Error("The cells give that chance already, or the nearest that the dice allow.");
  };
  return (
    <Card title="Ask for a chance">
      <form
        class="row fields"
        onSubmit={(event) => {
          event.preventDefault();
          void attempt(() => want(new FormData(event.currentTarget)));
        }}
      >
        <Field label="Item">
          <input name="item" list="items" required size={10} autocomplete="off" />
        </Field>
        <Field label="Chance in %">
          <input name="chance" required size={5} autocomplete="off" />
        </Field>
        <Field label="Instead of (optional)">
          <input name="instead" size={10} placeholder="gold, nothing" autocomplete="off" />
        </Field>
        <button type="submit">Set the cells</button>
      </form>
      <datalist id="items">
        {items.map(({ name, title }) => (
          <option key={name} value={stemOf(name)} label={title} />
        ))}
      </datalist>
      <Problem of={problem} onClose={forget} />
    </Card>
  );
}
