import { useMemo } from "preact/hooks";
import { stemOf } from "../../../core/paths.ts";
import type { TableDiff } from "../../../core/tables/diff.ts";
import { counted, listed } from "../../../core/words.ts";
import type { TableEntry } from "../../../operations/explain.ts";
import type { Sheet } from "../../../operations/requests/sheet.ts";
import { layerLabel } from "../../layers.ts";
import { useAnswer } from "../../link/request.ts";
import { Answered, Empty, Heading, Provenance, Switch } from "../../parts/basics.tsx";
import { HiddenCopy } from "../../parts/hidden-copy.tsx";
import { ReferenceLinks } from "../../parts/linked.tsx";
import { WithPicker } from "../../parts/picker.tsx";
import { href, type Route, setOptions } from "../../route.ts";
import type { ViewProps } from "../index.ts";
import { rowsMatching } from "./find-rows.ts";
import { Grid } from "./grid.tsx";
import { Meaning } from "./meaning.tsx";

export function TablesView({ subject, options }: ViewProps) {
  const [known, all] = [useAnswer("knownTables").answer?.tables, useAnswer("namedOfType", "2da")];
  const explained = known?.filter(({ status }) => status !== "absent").map(({ table }) => table) ?? [];
  const others = all.answer?.map(({ name }) => stemOf(name)).filter((name) => !explained.includes(name)) ?? [];
  const current = subject || (explained[0] ?? others[0] ?? "");
  const named = (names: readonly string[]) => names.map((name) => ({ name }));
  return (
    <WithPicker
      label="tables"
      groups={{ Explained: named(explained), Others: named(others) }}
      current={current}
      hrefOf={(name) => href("tables", name)}
    >
      {current === "" ? (
        <Answered to={all}>
          {() => <Empty title="There is no table here">Add the game's folder or a hak under Files.</Empty>}
        </Answered>
      ) : (
        known && <Table name={current} entry={known.find(({ table }) => table === current)} options={options} />
      )}
    </WithPicker>
  );
}

function Table({ name, entry, options }: { name: string; entry: TableEntry | undefined; options: Route["options"] }) {
  const side = entry ? (options.show ?? (options.line ? "cells" : "meaning")) : "cells";
  const sheet = useAnswer("sheet", name, options.file);
  return (
    <>
      <Heading name={`${name}.2da`}>
        {sheet.answer && <span class="tag">from {layerLabel(sheet.answer.source)}</span>}
        {sheet.answer && <ReferenceLinks target={`${name}.2da`} />}
        {entry?.remark && <span class="tag warning">{entry.remark}</span>}
        {entry && (
          <div class="push">
            <Switch<string>
              label="Show"
              value={side}
              among={[
                ["meaning", "Meaning"],
                ["cells", "Cells"],
              ]}
              onChoose={(show) => setOptions({ show, file: undefined })}
            />
          </div>
        )}
      </Heading>
      {sheet.answer?.hiddenBy && <HiddenCopy by={sheet.answer.hiddenBy} />}
      {side === "cells" && entry?.summary && <p class="soft sentence">{entry.summary}.</p>}
      {sheet.answer?.hides && <p>{changesSentence(sheet.answer.hides)}</p>}
      {side === "cells" ? (
        <Answered to={sheet}>{(answer) => <Cells sheet={answer} options={options} />}</Answered>
      ) : (
        <Meaning table={name} chosenKey={options.key} />
      )}
    </>
  );
}

function Cells({ sheet, options }: { sheet: Sheet; options: Route["options"] }) {
  const { find = "", column } = options;
  const hasChanges = typeof sheet.hides?.diff === "object" && sheet.hides.diff !== null;
  const changed = hasChanges && options.changed !== undefined;
  const line = options.line ?? (options.row && sheet.rows[Number(options.row)]?.line);
  const rows = useMemo(
    () => rowsMatching(changed ? sheet.rows.filter((row) => row.isNew || row.was) : sheet.rows, find),
    [sheet, find, changed],
  );
  return (
    <>
      <div class="row">
        <input
          type="search"
          aria-label="Find rows"
          placeholder="Find rows"
          value={find}
          onInput={(event) => setOptions({ find: event.currentTarget.value }, { replace: true })}
        />
        {hasChanges && (
          <label>
            <input
              type="checkbox"
              checked={changed}
              onChange={() => setOptions({ changed: changed ? undefined : "yes" })}
            />{" "}
            Only changed rows
          </label>
        )}
        <span class="soft push" role="status">
          {rows.length < sheet.rows.length && `${rows.length} of `}
          {counted(sheet.rows.length, "row")}, {counted(sheet.columns.length, "column")}
        </span>
      </div>
      <Grid
        sheet={sheet}
        rows={rows}
        filter={`${changed} ${find}`}
        line={line ? Number(line) : undefined}
        column={column}
      />
      <Provenance notes={sheet.source.notes ?? []} />
    </>
  );
}

function changesSentence({ source, diff }: NonNullable<Sheet["hides"]>): string {
  const layer = layerLabel(source);
  if (typeof diff === "string") return `It hides the copy in ${layer}. ${diff}`;
  return `It hides the copy in ${layer}, and ${listed(diff ? changesIn(diff) : []) || "changes nothing in it"}.`;
}

function changesIn(diff: TableDiff): string[] {
  const { cells, addedRows, removedRows, shifts, addedColumns, removedColumns, renamedColumns } = diff;
  const some = (names: readonly string[]): string => listed(names, { most: 5 });
  return [
    cells.length > 0 && `changes ${counted(cells.length, "cell")}`,
    addedRows.length > 0 && `adds ${counted(addedRows.length, "row")}`,
    removedRows.length > 0 &&
      `lacks ${counted(removedRows.length, "row")} (${some(removedRows.map(({ row, title }) => title || String(row)))})`,
    shifts.length > 0 &&
      `moves ${counted(
        shifts.reduce((sum, { count }) => sum + count, 0),
        "row",
      )}`,
    addedColumns.length > 0 && `adds the column ${some(addedColumns)}`,
    removedColumns.length > 0 && `lacks the column ${some(removedColumns)}`,
    renamedColumns.length > 0 && `renames ${some(renamedColumns.map(({ before, after }) => `${before} to ${after}`))}`,
    diff.columnsReordered && "reorders the columns",
    diff.default !== null && `changes the default to ${diff.default.after ?? "nothing"}`,
  ].filter((each) => each !== false);
}
