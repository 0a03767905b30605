import { describePlace } from "../../../core/errors.ts";
import type { Finding } from "../../../core/finding.ts";
import { counted, listed } from "../../../core/words.ts";
import type { CheckReport } from "../../../operations/check.ts";
import { foldFindings } from "../../../operations/fold-findings.ts";
import { layerLabel } from "../../layers.ts";
import { useAnswer } from "../../link/request.ts";
import {
  Advised,
  Answered,
  Empty,
  Field,
  Heading,
  OptionBox,
  Provenance,
  Select,
  Switch,
  useFolded,
} from "../../parts/basics.tsx";
import { useKept } from "../../parts/kept.ts";
import { Page } from "../../parts/picker.tsx";
import { hrefOfField } from "../../places.ts";
import { setOptions } from "../../route.ts";
import type { ViewProps } from "../index.ts";

const SEVERITIES = ["error", "warning", "note"] as const;

export function FindingsView(props: ViewProps) {
  const all = props.options.all !== undefined;
  return (
    <Page isNarrow>
      <Heading name="Findings">
        <OptionBox name="all">Notes and the game's own files too</OptionBox>
      </Heading>
      <Answered to={useAnswer("check", all)}>{(report) => <Report {...props} report={report} />}</Answered>
    </Page>
  );
}

function Report({ report, options }: ViewProps & { report: CheckReport }) {
  const { findings, counts, checked, skipped } = report;
  const { severity = "", rule = "", text = "" } = options;
  const matching = findings.filter(
    (each) =>
      (severity || each.severity) === each.severity &&
      (rule || each.rule) === each.rule &&
      `${each.file} ${each.resource} ${each.message}`.toLowerCase().includes(text.trim().toLowerCase()),
  );
  const worstFirst = SEVERITIES.flatMap((level) => matching.filter((each) => each.severity === level));
  const [shown, more] = useFolded("findings", foldFindings(worstFirst), 50);
  const present = SEVERITIES.filter((each) => counts[each] > 0);
  const notes = skipped.length > 0 ? [`Without the game's folder, these rules were skipped: ${listed(skipped)}.`] : [];
  if (checked === 0 && findings.length === 0)
    return <Empty title="Nothing was checked">Add a mod or a module, or tick the box for the game's own files.</Empty>;
  if (findings.length === 0)
    return (
      <>
        <Empty title="Nothing found">No rule found a fault in {counted(checked, "file")}.</Empty>
        <Provenance notes={notes} />
      </>
    );
  return (
    <>
      <p class="lead">
        {listed(present.map((each) => counted(counts[each], each)))} in {counted(checked, "file")} checked.
      </p>
      <div class="row fields">
        <Switch<string>
          label="Severity"
          value={severity}
          among={[["", "All"], ...present.map((each) => [each, counted(counts[each], each)] as const)]}
          onChoose={(chosen) => setOptions({ severity: chosen })}
        />
        <Select<string>
          label="Rule"
          value={rule}
          among={[["", "Every rule"], ...[...new Set(findings.map((each) => each.rule))].sort()]}
          onChoose={(chosen) => setOptions({ rule: chosen })}
        />
        <Field label="File or words">
          <input
            type="search"
            value={text}
            onInput={(event) => setOptions({ text: event.currentTarget.value }, { replace: true })}
          />
        </Field>
      </div>
      {shown.length === 0 ? (
        <Empty title="No finding matches">Loosen the filters to see the others.</Empty>
      ) : (
        <ul class="card lines" aria-label="Findings">
          {shown.map(([first, ...others]) => (
            <Entry key={keyOf(first)} finding={first} repeats={others} />
          ))}
        </ul>
      )}
      {more}
      <Provenance notes={notes} />
    </>
  );
}

const keyOf = ({ severity, rule, cause }: Finding): string => `${severity} ${rule} ${cause}`;

function Entry({ finding, repeats }: { finding: Finding; repeats: readonly Finding[] }) {
  const name = keyOf(finding);
  const [others, more] = useFolded(name, repeats, 20);
  const [isOpen, setOpen] = useKept(`open ${name}`, false);
  const linkTo = (each: Finding) => <a href={hrefOfField(each)}>{describePlace({ ...each, file: each.resource })}</a>;
  return (
    <li>
      <div class="row">
        <span class={`tag ${finding.severity}`}>{finding.severity}</span>
        <b title={finding.file}>{linkTo(finding)}</b>
        {finding.layer !== finding.resource && <span class="soft">{layerLabel(finding)}</span>}
        <code class="soft push">{finding.rule}</code>
      </div>
      <p>{finding.message}</p>
      <p class="soft">
        <Advised text={finding.hint} action={finding.action} />
      </p>
      {repeats.length > 0 && (
        <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
          <summary>The same in {counted(repeats.length, "more place")}</summary>
          {others.map((each, at) => (
            <p key={at}>
              {linkTo(each)} <span class="soft">{each.message}</span>
            </p>
          ))}
          {more}
        </details>
      )}
    </li>
  );
}
