import type { FactionMember, FactionSummary } from "../../../aurora/factions/api.ts";
import { PC } from "../../../aurora/factions/table.ts";
import { counted } from "../../../core/words.ts";
import { DESPITE_MISSING_AREAS, REPAIR } from "../../actions.ts";
import { Field, Scrolls } from "../../parts/basics.tsx";
import { EditButton, NameField } from "../../parts/edit-button.tsx";
import { setOptions } from "../../route.ts";
import { Members } from "./members.tsx";

export interface Factions {
  readonly factions: readonly FactionSummary[];
}

export function AddFaction({ factions }: Factions) {
  return (
    <EditButton
      label="Add a faction"
      verb="Add"
      onDone={choose}
      editOf={(form) => ({
        kind: "addFaction",
        given: [form.name ?? "", { parent: form.parent ?? "", global: "global" in form }],
      })}
    >
      <NameField />
      <FactionField name="parent" label="Parent, whose feelings it copies" factions={factions} />
      <label>
        <input type="checkbox" name="global" defaultChecked /> Global: what is done to one member moves them all
      </label>
    </EditButton>
  );
}

export function RepairFactions() {
  return (
    <EditButton
      isQuiet
      label={REPAIR}
      verb="Repair"
      ifIdle="Nothing in it needs repair."
      editOf={() => ({ kind: "repairFactions", given: [] })}
    >
      <p>
        This fills in missing pairs, drops repeated or unusable ones, and corrects values that the toolset would not
        write.
      </p>
    </EditButton>
  );
}

export function RenameFaction({ faction }: { faction: FactionSummary }) {
  return (
    <EditButton
      isQuiet
      label="Rename"
      onDone={choose}
      title={`Rename ${faction.label}`}
      editOf={({ name = "" }) => ({ kind: "renameFaction", given: [faction.label, name] })}
    >
      <NameField initial={faction.name} />
    </EditButton>
  );
}

export function RemoveFaction({ faction, factions }: Factions & { faction: FactionSummary }) {
  const { label, blueprints, placed } = faction;
  return (
    <EditButton
      isQuiet
      label="Remove"
      onDone={choose}
      title={`Remove ${label}`}
      editOf={(form) => ({
        kind: "removeFaction",
        given: [label, { into: form.into, allowMissingAreas: "partial" in form }],
      })}
    >
      <p>
        Every later faction moves down by one, in every blueprint and area. It has {counted(blueprints, "blueprint")}{" "}
        and {counted(placed, "placed object")}.
      </p>
      {blueprints + placed > 0 && (
        <FactionField name="into" label="Its members join" factions={factions.filter((each) => each !== faction)} />
      )}
      <label>
        <input type="checkbox" name="partial" /> {DESPITE_MISSING_AREAS}. Objects in them keep their old ids.
      </label>
    </EditButton>
  );
}

export function Dangling({ members, factions }: Factions & { members: readonly FactionMember[] }) {
  const ids = [...new Set(members.map(({ id }) => id))];
  return (
    <div class="problem row dangling">
      <span>
        <b>{counted(members.length, "object has", "objects have")}</b> the id of no faction.
      </span>
      {ids.slice(0, 8).map((id) => (
        <EditButton
          key={id}
          isQuiet
          label={`Move id ${id}`}
          verb="Move"
          editOf={({ to = "" }) => ({ kind: "reassignFaction", given: [id, to] })}
        >
          <Scrolls label="The objects">
            <Members members={members.filter((member) => member.id === id)} />
          </Scrolls>
          <FactionField name="to" label="They join" factions={factions} />
        </EditButton>
      ))}
    </div>
  );
}

function choose({ name, into }: Readonly<Record<string, string>>): void {
  setOptions({ faction: (name ?? into)?.trim() }, { replace: true });
}

function FactionField({ name, label, factions }: Factions & { name: string; label: string }) {
  return (
    <Field label={label}>
      <select name={name} aria-label={label} required>
        <option value="">Choose a faction</option>
        {factions.map(
          (each) =>
            each.id !== PC && (
              <option key={each.id} value={each.label}>
                {each.label}
              </option>
            ),
        )}
      </select>
    </Field>
  );
}
