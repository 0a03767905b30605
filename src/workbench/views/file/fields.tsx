import { describePath, type FieldPath } from "../../../core/schema/tree.ts";
import type { ShownField } from "../../../operations/requests/record/fields.ts";
import { useAnswer } from "../../link/request.ts";
import { Answered, useFolded } from "../../parts/basics.tsx";
import { useKept } from "../../parts/kept.ts";
import { Linked } from "../../parts/linked.tsx";
import { useInSight } from "./in-sight.ts";

interface FieldsProps {
  readonly name: string;
  readonly file: string | undefined;
  readonly path: FieldPath;
  /** The field that a link led to. */
  readonly wanted: FieldPath;
}

const ITEMS_SHOWN = 30;
/** A record's own lists start open if they are no longer than this. */
const SHORT_LIST = 12;

/** The fields of a struct, or the items of a list. What they hold is fetched as they are opened. */
export function Fields(props: FieldsProps) {
  const asked = useAnswer("fields", props.name, props.file, props.path);
  return <Answered to={asked}>{(fields) => <Level {...props} fields={fields} />}</Answered>;
}

function Level({ fields, ...props }: FieldsProps & { fields: readonly ShownField[] }) {
  const { path, wanted } = props;
  const next = path.every((step, at) => wanted[at] === step) ? wanted[path.length] : undefined;
  const isWanted = ({ step }: ShownField): boolean => step === next && wanted.length === path.length + 1;
  const [values, holders] = [fields.filter(({ size }) => !size), fields.filter(({ size }) => size)];
  const [first, more] = useFolded(describePath(path), holders, ITEMS_SHOWN);
  const shown = [...first, ...holders.slice(first.length).filter(({ step }) => step === next)];
  return (
    <>
      {values.length > 0 && (
        <dl class="values">
          {values.map((field, at) => (
            <Value key={at} {...field} isWanted={isWanted(field)} />
          ))}
        </dl>
      )}
      {shown.map((field) => (
        <Holder key={field.step} {...props} field={field} isOnTheWay={field.step === next} isWanted={isWanted(field)} />
      ))}
      {more}
    </>
  );
}

function Value({ step, value, words, isWanted }: ShownField & { isWanted: boolean }) {
  const isLong = value.reduce((length, { text }) => length + text.length, words?.length ?? 0) > 80;
  return (
    <div ref={useInSight(isWanted)} class={`${isWanted ? "wanted" : ""} ${isLong ? "long" : ""}`}>
      <dt>{step}</dt>
      <dd>
        <Linked spans={value} /> <span class="soft">{words}</span>
      </dd>
    </div>
  );
}

interface HolderProps extends FieldsProps {
  readonly field: ShownField;
  readonly isOnTheWay: boolean;
  readonly isWanted: boolean;
}

function Holder({ field, isOnTheWay, isWanted, ...props }: HolderProps) {
  const { step, value, words, size = 0, missing } = field;
  const path = [...props.path, step];
  const startsOpen = isOnTheWay || (props.wanted.length === 0 && path.length === 1 && size <= SHORT_LIST);
  const [isOpen, setOpen] = useKept(`${describePath(path)} for ${describePath(props.wanted)}`, startsOpen);
  return (
    <details class="holder-field" open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary ref={useInSight(isWanted)} class={isWanted ? "wanted" : undefined}>
        {step} <span class="soft">{words || value[0]?.text}</span>
        {missing > 0 && <span class="tag warning after">{missing} missing</span>}
      </summary>
      {isOpen && <Fields {...props} path={path} />}
    </details>
  );
}
