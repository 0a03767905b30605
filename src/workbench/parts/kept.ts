// The reader's place in a view, which Back and Forward return to.
import type { RefObject } from "preact";
import { useLayoutEffect, useReducer } from "preact/hooks";
import { href, route } from "../route.ts";

const kept = new Map<string, unknown>();

/** State that outlives its component. It belongs to what the view shows, or with `isForView` to the whole view. */
export function useKept<Value>(
  name: string,
  initial: Value,
  { isForView = false } = {},
): [Value, (value: Value) => void] {
  const key = JSON.stringify([route.value.view, isForView || route.value.subject, name]);
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const set = (value: Value): void => {
    kept.set(key, value);
    redraw();
  };
  return [kept.has(key) ? (kept.get(key) as Value) : initial, set];
}

const scrollTops = new Map<string, number>();
const TAKING_OVER = ["wheel", "pointerdown", "keydown", "touchstart"];

/** Scrolls back to where the reader was at this address, as soon as enough of the view has arrived. */
export function useKeptScroll(box: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    const { current: element } = box;
    if (!element) return;
    const address = (): string => href(route.value.view, route.value.subject, route.value.options);
    let wanted = scrollTops.get(address());
    const restore = (): void => {
      if (wanted) element.scrollTop = wanted;
      if (element.scrollTop + 1 >= (wanted ?? 0)) stopRestoring();
    };
    const growth = new MutationObserver(restore);
    const stopRestoring = (): void => {
      wanted = undefined;
      growth.disconnect();
    };
    growth.observe(element, { childList: true, subtree: true });
    restore();
    for (const event of TAKING_OVER) element.addEventListener(event, stopRestoring, { once: true, passive: true });
    // A click may leave the view before the browser has told of the last scrolling.
    for (const event of ["scroll", "click"])
      element.addEventListener(event, () => wanted ?? scrollTops.set(address(), element.scrollTop), { capture: true });
    return stopRestoring;
  }, [box]);
}
