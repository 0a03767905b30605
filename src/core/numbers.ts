// Numbers as people read them. Kept apart from exact arithmetic, so that showing one loads no library.

/** The nearest JavaScript number to an exact fraction, however long its digits. */
export function approximate(exact: string): number {
  const [top = "0", bottom = "1"] = exact.split("/");
  const surplus = 10n ** BigInt(Math.max(0, bottom.length - 200));
  return Number(BigInt(top) / surplus) / Number(BigInt(bottom) / surplus);
}

/** `79%`, `7.26%`, `0.002%`. Only a certainty reads 100%, and only an impossibility 0%. */
export function percent(exact: string): string {
  const share = approximate(exact) * 100;
  if (exact !== "1" && share >= 99.95 && share <= 100) return ">99.9%";
  if (exact !== "0" && share < 0.0001) return "<0.0001%";
  return `${Number(share.toPrecision(3))}%`;
}

/** A mean to two decimals, or to two digits where it is tiny: `4.15`, `0.0012`. */
export function decimal(exact: string): string {
  const value = approximate(exact);
  return String(Number(Math.abs(value) < 0.1 ? value.toPrecision(2) : value.toFixed(2)));
}

/** Whether a value read from JSON is a whole number from 0 up to `below`. */
export function isWhole(value: unknown, below: number): value is number {
  return typeof value === "number" && Number.isInteger(value) && value >= 0 && value < below;
}
