import type { ComponentChildren } from "preact";
import { useFolded } from "./basics.tsx";

export interface Column<Item> {
  readonly title: string;
  readonly isNumber?: boolean;
  cell(item: Item): ComponentChildren;
}

interface ListProps<Item> {
  readonly of: readonly Item[];
  readonly columns: readonly (Column<Item> | false)[];
  readonly most?: number;
  /** Where the view has other lists with the same columns. */
  readonly name?: string;
  keyOf?(item: Item): string;
}

/** A table of results, with its long tail folded away. */
export function List<Item>({ of, columns, most = 20, name, keyOf }: ListProps<Item>) {
  const present = columns.filter((column) => column !== false);
  const [shown, more] = useFolded(name ?? present.map(({ title }) => title).join(), of, most);
  const classOf = ({ isNumber }: Column<Item>) => (isNumber ? "number" : undefined);
  return (
    <>
      <table class="list">
        <thead>
          <tr>
            {present.map((column) => (
              <th key={column.title} class={classOf(column)}>
                {column.title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((item, at) => (
            <tr key={keyOf?.(item) ?? at}>
              {present.map((column) => (
                <td key={column.title} class={classOf(column)}>
                  {column.cell(item)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}
