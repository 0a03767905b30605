import { useLayoutEffect } from "preact/hooks";
import type { About } from "../../../operations/requests/record/about.ts";
import { EditButton, NameField } from "../../parts/edit-button.tsx";
import { go, href, route } from "../../route.ts";

const oldNames = new Map<string, string>();

function show(target: string, options?: { replace: boolean }): void {
  go(href("file", target, { show: route.value.options.show }), options);
}

/** Once a rename is undone, the page of the new name has nothing to show. */
export function useReturnFromUndoneRename(subject: string, { isInUse }: About): void {
  useLayoutEffect(() => {
    const old = oldNames.get(subject);
    if (old === undefined || isInUse) return;
    oldNames.delete(subject);
    show(old, { replace: true });
  }, [subject, isInUse]);
}

export function Rename({ subject, about: { kind, scope, key, title = "" } }: { subject: string; about: About }) {
  if (kind === "faction")
    return (
      <EditButton
        label="Rename"
        title={`Rename ${title}`}
        editOf={({ name = "" }) => ({ kind: "renameFaction", given: [title, name] })}
      >
        <NameField initial={title} />
      </EditButton>
    );
  if (kind !== "resource" && kind !== "tag" && kind !== "row") return null;
  const targetOf = (typed = ""): string => {
    const name = typed.trim();
    if (kind === "resource") return `${name.toLowerCase().replace(`.${scope}`, "")}.${scope}`;
    return kind === "tag" ? `tag:${name}` : `${scope}.2da:${name}`;
  };
  return (
    <EditButton
      label="Rename"
      title={`Rename ${subject}`}
      editOf={({ name }) => ({ kind: "rename", given: [subject, targetOf(name)] })}
      onDone={({ name }) => {
        oldNames.set(targetOf(name), subject);
        show(targetOf(name));
      }}
    >
      <NameField
        label={kind === "row" ? "Row" : "Name"}
        initial={kind === "row" ? (subject.split(":")[1] ?? key) : key}
      />
      <p>All that is certain to point at it follows. The plan lists what only may.</p>
    </EditButton>
  );
}
