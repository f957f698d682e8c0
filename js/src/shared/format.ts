/** The widgets show numbers in these forms. */

export function clock(seconds: number): string {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (n: number) => String(Math.floor(n)).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

export const formatNumber = (value: number): string =>
  value.toLocaleString("en", { maximumFractionDigits: 2 });

export const moves = (count: number): string => `${count} ${count === 1 ? "move" : "moves"}`;

export const percentage = (share: number): string => `${Math.round(100 * share)}%`;

export const VERDICTS = {
  winning: "✓ Can be won",
  losing: "✕ Cannot be won",
  unknown: "? Not known",
};
