const TRIES = 20;
const PAUSE_MILLISECONDS = 50;
const IN_USE = new Set(["EPERM", "EBUSY", "EACCES"]);

export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** Windows will not move what anyone has open, and virus scanners and other readers open files for a moment. */
export function patiently(call: () => void): void {
  for (let tries = 1; ; tries++) {
    try {
      call();
      return;
    } catch (error) {
      const mayPass = process.platform === "win32" && IN_USE.has((error as NodeJS.ErrnoException).code ?? "");
      if (!mayPass || tries === TRIES) throw error;
      pause(PAUSE_MILLISECONDS);
    }
  }
}
