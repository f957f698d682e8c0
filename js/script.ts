/** A line as Python sends it, and the positions along it. */

import { moved, type Piles, type Step } from "./piles";

export interface Gauges {
  home: number;
  room: number;
}

export interface Entry extends Step, Gauges {
  text: string;
  notation: string;
  /** The single steps of a run. */
  parts?: Entry[];
}

export interface Script extends Gauges {
  title: string;
  piles: Piles;
  moves: Entry[];
  won: boolean;
  review?: {
    summary: string;
    /** By the index of the move. */
    notes: Record<string, { kind: "losing" | "only" | "detour"; text: string }>;
    /** These two have an entry for each position. */
    verdicts: string[];
    toGo: (number | null)[];
    first: number;
  };
}

/** A position: after `index` moves and `part` steps of the next, which is `next`. */
export interface Stop extends Gauges {
  index: number;
  part: number;
  count: number;
  piles: Piles;
  next?: Entry;
}

export function stopsOf(script: Script, unfolded: boolean): Stop[] {
  let stop: Stop = {
    index: 0,
    part: 0,
    count: 0,
    piles: script.piles,
    home: script.home,
    room: script.room,
  };
  const stops = [stop];
  script.moves.forEach((move, index) => {
    const entries = (unfolded && move.parts) || [move];
    entries.forEach((entry, at) => {
      const last = at + 1 === entries.length;
      stop.next = entry;
      stop = {
        index: last ? index + 1 : index,
        part: last ? 0 : at + 1,
        count: stop.count + Number(unfolded || entry.to !== "h"),
        piles: moved(stop.piles, entry),
        home: entry.home,
        room: entry.room,
      };
      stops.push(stop);
    });
  });
  return stops;
}
