import type { ShownCell } from "../../../operations/requests/record/about.ts";
import { type AnswerState, useAnswer, useUneditedAnswer } from "../../link/request.ts";

/** A row's cells. Which mod set one is asked of the files as they are, since WeiDU knows nothing of unsaved edits. */
export function useRowCells(table: string, row: number, file?: string): AnswerState<ShownCell[]> {
  const [edited, saved] = [useAnswer("rowCells", table, row, file), useUneditedAnswer("rowCells", table, row, file)];
  const answer = edited.answer?.map((cell, at) => {
    const before = saved.answer?.[at];
    return { ...cell, setBy: before && (before.value.text === cell.value.text ? before.setBy : "an unsaved edit") };
  });
  return { ...edited, ...(answer && { answer }), isPending: edited.isPending || saved.isPending };
}
