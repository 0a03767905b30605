import { useCallback } from "preact/hooks";

/** A `ref` that scrolls its element into sight when it becomes the wanted one. */
export function useInSight(isWanted: boolean): (element: HTMLElement | null) => void {
  return useCallback((element) => void (isWanted && element?.scrollIntoView({ block: "center" })), [isWanted]);
}
