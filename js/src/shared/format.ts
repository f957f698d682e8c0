/** The widgets show numbers in these forms. */

export function clock(seconds: number): string {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (n: number) => String(Math.floor(n)).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/** Intl takes tens of milliseconds to start, and whole numbers can do without it. */
export const formatNumber = (value: number): string =>
  Number.isSafeInteger(value)
    ? String(value).replace(/\B(?=(\d{3})+$)/g, ",")
    : value.toLocaleString("en", { maximumFractionDigits: 2 });

export const moves = (count: number): string => `${count} ${count === 1 ? "move" : "moves"}`;

export const percentage = (share: number): string => `${Math.round(100 * share)}%`;

/** A position that can be won may have no simulated win, but its chance is not 0. */
export const chanceText = (chance: number, isLost = false): string =>
  chance || isLost ? percentage(chance) : "under 2%";

export const playerName = (player: string): string =>
  `Simulated ${player === "club" ? "club player" : player}`;

export const playerTitle = (player: string): string =>
  `How often the ${playerName(player).toLowerCase()} wins from here. It is a program, and this is an estimate.`;

export const VERDICTS = {
  winning: "✓ Can be won",
  losing: "✕ Cannot be won",
  unknown: "? Not known",
};
