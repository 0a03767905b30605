import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary, useLayoutEffect } from "preact/hooks";
import { setOpenLayers } from "../layers.ts";
import { picks } from "../link/picks.ts";
import { isServed, useAnswer } from "../link/request.ts";
import { type Parent, Problem } from "../parts/basics.tsx";
import { focusPage, Page } from "../parts/picker.tsx";
import { go, href, route } from "../route.ts";
import { useStore } from "../store.ts";
import { FilesView } from "../views/files/files-view.tsx";
import { viewsOf } from "../views/index.ts";
import { PickingStrips, useDropping } from "./picking.tsx";
import { Search } from "./search.tsx";
import { Tabs, TopBar } from "./top-bar.tsx";
import { UnsavedStrips } from "./unsaved.tsx";
import { Welcome } from "./welcome.tsx";

export function App() {
  useDropping();
  const { list } = useStore(picks);
  if (isServed || list.length > 0) return <Workbench />;
  return (
    <Frame>
      <Welcome />
    </Frame>
  );
}

function Workbench() {
  const { answer: state, failure } = useAnswer("state");
  const place = useStore(route);
  setOpenLayers(state?.layers ?? []);
  const views = state ? viewsOf(state.engine) : [];
  const view = views.find(({ id }) => id === place.view) ?? views[0];
  useEffect(() => {
    document.title = [place.subject, view?.title, "modscry"].filter(Boolean).join(" · ");
  }, [place.subject, view]);
  useLayoutEffect(() => {
    if (view && view.id !== place.view) go(href(view.id), { replace: true });
  }, [place.view, view]);

  // A followed link, or a pressed button, may have gone with the focus on it.
  useEffect(() => {
    if (document.activeElement === document.body && navigator.userActivation.hasBeenActive) focusPage();
  }, [place, state]);

  if (!state || !view) return <Frame>{failure && <FilesView failure={failure} />}</Frame>;
  return (
    <Frame
      tools={[<Tabs key="tabs" views={views} current={view} />, <Search key="search" engine={state.engine} />]}
      foot={<UnsavedStrips state={state} />}
    >
      <Guarded key={`${state.engine} ${view.id}`}>
        <view.Component state={state} {...(view.id === place.view ? place : { subject: "", options: {} })} />
      </Guarded>
    </Frame>
  );
}

function Frame({ tools, foot, children }: Parent & { tools?: ComponentChildren; foot?: ComponentChildren }) {
  return (
    <>
      <TopBar>{tools}</TopBar>
      <PickingStrips />
      <main>{children}</main>
      {foot}
    </>
  );
}

/** A view that breaks must not take the unsaved edits' strip with it. */
function Guarded({ children }: Parent) {
  const [error, reset] = useErrorBoundary();
  useEffect(() => route.follow(reset), [reset]);
  if (!error) return children;
  return (
    <Page>
      <Problem>modscry itself failed ({String(error)}). Please report it.</Problem>
    </Page>
  );
}
