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
  keyOf?(item: Item): string;
}

/** A table of results, with its long tail folded away. */
export function List<Item>({ of, columns, most = 20, keyOf }: ListProps<Item>) {
  const [shown, more] = useFolded(of, most);
  const present = columns.filter((column) => column !== false);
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
