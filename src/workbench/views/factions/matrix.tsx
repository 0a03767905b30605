import { useLayoutEffect, useMemo } from "preact/hooks";
import type { FactionSummary, Standing } from "../../../aurora/factions/api.ts";
import { moved } from "../../parts/cursor.ts";
import "./matrix.css";

export interface Pair {
  readonly perceiver: number;
  readonly subject: number;
}

interface MatrixProps {
  /** Those to draw. */
  readonly perceivers: readonly FactionSummary[];
  readonly subjects: readonly FactionSummary[];
  readonly chosen: Pair;
  standingOf(pair: Pair): (Standing & { readonly isOneWay?: boolean }) | undefined;
  onChoose(pair: Pair): void;
  onOpen(faction: FactionSummary): void;
  onEnter(): void;
}

const ROOMY_UP_TO = 11;

/** Rows feel, and columns are felt about. */
export function Matrix({ perceivers, subjects, chosen, standingOf, onChoose, onOpen, onEnter }: MatrixProps) {
  const row = perceivers.findIndex(({ id }) => id === chosen.perceiver);
  const column = subjects.findIndex(({ id }) => id === chosen.subject);
  const choose = (at: { row: number; column: number }): void => {
    const [perceiver, subject] = [perceivers[at.row], subjects[at.column]];
    if (perceiver && subject) onChoose({ perceiver: perceiver.id, subject: subject.id });
  };
  useLayoutEffect(() => {
    document.getElementById("chosen")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [row, column, perceivers[row]?.label]);

  const onClick = ({ target }: MouseEvent): void => {
    const cell = (target as HTMLElement).closest<HTMLTableCellElement>("td, th");
    const at = {
      row: ((cell?.parentElement as HTMLTableRowElement)?.rowIndex ?? 0) - 1,
      column: (cell?.cellIndex ?? 0) - 1,
    };
    const heading = at.row < 0 ? subjects[at.column] : at.column < 0 ? perceivers[at.row] : undefined;
    if (heading) onOpen(heading);
    else choose(at);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const next = moved(event, { row, column }, perceivers.length, subjects.length);
    if (next) choose(next);
    else if (event.key === "Enter") onEnter();
  };

  return (
    <div class={subjects.length > ROOMY_UP_TO ? "matrix dense" : "matrix roomy"}>
      <table
        // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: a table is what ARIA builds a grid on
        role="grid"
        tabIndex={0}
        aria-label="How the faction of each row feels about the faction of each column"
        aria-activedescendant={row >= 0 && column >= 0 ? "chosen" : undefined}
        onClick={onClick}
        onDblClick={onEnter}
        onKeyDown={onKeyDown}
      >
        <thead>
          <tr>
            <td class="corner">
              <span>How each row feels</span>
              <span>about each column →</span>
            </td>
            {subjects.map(({ id, label }, at) => (
              <th key={id} scope="col" title={label} class={at === column ? "lit" : undefined}>
                <span>{label}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {perceivers.map((perceiver, at) => (
            <Row key={perceiver.id} {...{ perceiver, subjects, standingOf }} column={at === row ? column : undefined} />
          ))}
        </tbody>
      </table>
    </div>
  );
}

type RowProps = Pick<MatrixProps, "subjects" | "standingOf"> & {
  perceiver: FactionSummary;
  column: number | undefined;
};

/** Remembered, since 80 factions make 6,400 cells and an arrow key changes two rows. */
function Row({ perceiver, subjects, standingOf, column }: RowProps) {
  return useMemo(
    () => (
      <tr>
        <th scope="row" title={perceiver.label} class={column === undefined ? undefined : "lit"}>
          {perceiver.label}
        </th>
        {subjects.map((subject, at) => {
          const standing = standingOf({ perceiver: perceiver.id, subject: subject.id });
          return (
            <td
              key={subject.id}
              id={at === column ? "chosen" : undefined}
              class={`${standing?.assumed ? "assumed" : standing?.attitude}${standing?.isOneWay ? " one-way" : ""}`}
              title={`${perceiver.label} → ${subject.label}: ${standing?.attitude}${standing?.isOneWay ? ", one way only" : ""}`}
            >
              {standing?.value}
            </td>
          );
        })}
      </tr>
    ),
    [perceiver, subjects, standingOf, column],
  );
}
