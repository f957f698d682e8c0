/** What gestures mean: picking up, putting down and asking for moves. */

import type { Handler } from "./link";
import { cardName, landing, moved, pileName, pileOf, type Step, stackOf, targetOf } from "./piles";
import type { Intent } from "./protocol";
import type { State } from "./state";

/** Every gesture goes through here, so that it waits its turn and ends in a redraw. */
export function gesture(state: State, act: () => void): void {
  state.link.run(() => {
    state.board.hurry();
    state.complaint = null;
    act();
    state.render();
  });
}

export function ask(state: State, intent: Intent, handle?: Handler): void {
  state.held = null;
  state.link.send(intent, handle);
}

/** A gesture that does nothing but ask. */
export function request(state: State, intent: Intent, handle?: Handler): void {
  gesture(state, () => ask(state, intent, handle));
}

export function refuse(state: State, text: string, card?: string): void {
  state.held = null;
  state.complaint = { text, tone: "refusal" };
  state.sound.refusal();
  if (card) state.board.shake(card);
}

export function pickUp(state: State, card: string, elastic = false): void {
  const reason = state.frame.fixed[card];
  if (reason) {
    refuse(state, reason, card);
    return;
  }
  state.held = { card, elastic };
  const size = stackOf(state.piles, card).length;
  const places =
    Object.entries(outlooks(state))
      .map(([pile, outlook]) => `${pileName(pile)} ${outlook}`.trim())
      .join(", ") || "nowhere";
  state.announce(
    `Holding ${cardName(card)}${size > 1 ? `, ${size} cards` : ""}. Goes to ${places}.`,
  );
}

/** The cards of a pile that can be picked up, the exposed one first. */
export function liftable(state: State, pile: string): string[] {
  return (state.piles[pile] ?? []).filter((card) => card in state.frame.targets).reverse();
}

/** The legal moves of what is held, one for each destination. */
function choices(state: State): Step[] {
  if (!state.held) return [];
  const { card, elastic } = state.held;
  const cards = elastic ? liftable(state, pileOf(state.piles, card)) : [card];
  const steps = cards.flatMap(
    (card) => state.frame.targets[card]?.map((to) => ({ card, to })) ?? [],
  );
  return steps.filter((step, at) => steps.findIndex(({ to }) => to === step.to) === at);
}

/** The coach's verdict on each destination of what is held. */
export function outlooks(state: State): Record<string, string> {
  const { coach } = state.frame;
  return Object.fromEntries(
    choices(state).map((step) => [landing(step), coach?.moves[step.card]?.[step.to] ?? ""]),
  );
}

/** Put what is held on a pile, or back where it was. */
export function putOn(state: State, pile: string): void {
  if (!state.held) return;
  const [{ card, elastic }, to] = [state.held, targetOf(pile)];
  const source = pileOf(state.piles, card);
  if (pile === source) {
    state.held = null;
    return;
  }
  const fitting = elastic ? state.frame.fits[source]?.[to] : undefined;
  move(state, { card: fitting ?? card, to });
}

export function move(state: State, step: Step): void {
  const { targets, refusals, fixed } = state.frame;
  if (!targets[step.card]?.includes(step.to)) {
    state.board.show(state.piles);
    refuse(state, fixed[step.card] ?? refusals[step.card]?.[step.to] ?? "", step.card);
    return;
  }
  state.piles = moved(state.piles, step);
  state.board.show(state.piles);
  state.sound.step(step);
  ask(state, { do: "move", ...step });
}

export function collect(state: State): void {
  if (state.frame.canFinish) ask(state, { do: "finish" });
  else if (state.frame.canCollect) ask(state, { do: "collect" });
  else refuse(state, "No card is safe to send home now.");
}
