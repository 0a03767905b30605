import { expect, onTestFinished, test, vi } from "vitest";
import { progressBar } from "../src/cli/progress.ts";

test.for([
  [0, "1/2 Checking"],
  [33, "1/2 Che"],
])("on a terminal that reports %i columns, the progress bar ends in %s", ([columns, ending]) => {
  const write = vi.fn();
  vi.useFakeTimers();
  vi.stubGlobal("process", { ...process, stderr: { columns, write } });
  onTestFinished(() => void vi.useRealTimers());
  const bar = progressBar();
  bar.show("Checking", 0, 2);
  vi.advanceTimersByTime(1000);
  bar.show("Checking", 1, 2);
  vi.unstubAllGlobals();
  expect(write.mock.calls).toEqual([[`\r${"█".repeat(12)}${"░".repeat(12)} ${ending}\x1b[K`]]);
});
