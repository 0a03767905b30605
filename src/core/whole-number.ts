/** Whether a value read from JSON is a whole number from 0 up to `below`. */
export function isWhole(value: unknown, below: number): value is number {
  return typeof value === "number" && Number.isInteger(value) && value >= 0 && value < below;
}
