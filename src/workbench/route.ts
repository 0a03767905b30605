// The address holds what is shown, so that Back, Forward and bookmarks work: `#/loot/rndtre02?reading=gemrb`.
import { Store } from "./store.ts";

export interface Route {
  readonly view: string;
  /** What the view shows; empty where nothing is chosen. */
  readonly subject: string;
  readonly options: Readonly<Record<string, string | undefined>>;
}

export const route = new Store(routeIn(location.hash));
let pendingReplace: number | undefined;
addEventListener("hashchange", () => {
  route.value = routeIn(location.hash);
});

export function href(view: string, subject = "", options: Route["options"] = {}): string {
  const { levels, reading } = route.value.options;
  // The party and the reading of the dice hold for every view.
  const all = { levels, reading, ...options };
  const query = new URLSearchParams(Object.entries(all).flatMap(([key, value]) => (value ? [[key, value]] : [])));
  return `#/${view}${subject && `/${encodeURIComponent(subject)}`}${query.size > 0 ? `?${query}` : ""}`;
}

/** `replace` leaves no step for Back, as suits a slider or a filter. */
export function setOptions(changed: Route["options"], { replace = false } = {}): void {
  const { view, subject, options } = route.value;
  go(href(view, subject, { ...options, ...changed }), { replace });
}

export function go(address: string, { replace = false } = {}): void {
  clearTimeout(pendingReplace);
  // Browsers refuse a flood of changes to the history, such as a dragged slider or a held key would make.
  const from = location.hash;
  const catchUp = () => location.hash === from && history.replaceState(null, "", address);
  if (replace) pendingReplace = window.setTimeout(catchUp, 100);
  else history.pushState(null, "", address);
  route.value = routeIn(address);
}

function routeIn(hash: string): Route {
  const [, view = "", subject = "", query = ""] = /^#\/([^/?]*)\/?([^?]*)\??(.*)/.exec(hash) ?? [];
  // Unlike decodeURIComponent, this puts up with a stray %.
  const decoded = new URLSearchParams(`subject=${subject}`).get("subject") ?? "";
  return { view, subject: decoded, options: Object.fromEntries(new URLSearchParams(query)) };
}
