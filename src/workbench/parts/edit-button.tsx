import { useState } from "preact/hooks";
import type { Edit } from "../../operations/requests/edits.ts";
import { makeEdit } from "../link/editing.ts";
import { Field, type Parent, useAttempt } from "./basics.tsx";
import { Dialog } from "./dialog.tsx";

interface EditButtonProps extends Parent {
  readonly label: string;
  readonly title?: string;
  readonly verb?: string;
  readonly isQuiet?: boolean;
  /** What to say if the edit would change nothing. */
  readonly ifIdle?: string;
  editOf(form: Readonly<Record<string, string>>): Edit;
  onDone?(form: Readonly<Record<string, string>>): void;
}

/** A button that opens a form for one edit. */
export function EditButton(props: EditButtonProps) {
  // The form keeps what it was opened for: by now another faction may have the chosen one's number or place.
  const [opened, setOpened] = useState<EditButtonProps>();
  return (
    <>
      <button type="button" class={props.isQuiet ? "quiet" : undefined} onClick={() => setOpened(props)}>
        {props.label}
      </button>
      {opened && <EditForm {...opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

function EditForm({
  label,
  title = label,
  verb = label,
  ifIdle,
  editOf,
  onDone,
  onClose,
  children,
}: EditButtonProps & { onClose(): void }) {
  const [problem, attempt] = useAttempt();
  const submit = async (form: Readonly<Record<string, string>>): Promise<void> => {
    if (!(await makeEdit(editOf(form))) && ifIdle) throw new Error(ifIdle);
    onClose();
    onDone?.(form);
  };
  return (
    <Dialog {...{ title, verb, problem, onClose }} onSubmit={(form) => attempt(() => submit(form))}>
      {children}
      <p class="notes">Nothing is written until you have seen the plan and saved.</p>
    </Dialog>
  );
}

export function NameField({ initial = "", label = "Name" }) {
  return (
    <Field label={label}>
      <input name="name" required autocomplete="off" defaultValue={initial} />
    </Field>
  );
}
