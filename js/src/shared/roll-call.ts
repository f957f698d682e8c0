/** A new view has Python find out which tables are still shown, before their games are offered. */

import type { Connection } from "./connection";
import { uniqueId } from "./dom";
import { type Emitter, listen } from "./host";
import type { Answer } from "./protocol";

/** Views in other windows have this long to answer. One that is later is taken in again. */
const ROLL_CALL_MS = 300;

export function callRoll(model: Emitter, connection: Connection, signal: AbortSignal): void {
  const id = uniqueId();
  let timer: ReturnType<typeof setTimeout> | undefined;
  // A busy kernel makes the call late, so the time runs from its answer.
  const onAnswer = ({ ack }: Answer) => {
    if (ack === id) timer = setTimeout(() => connection.notify({ do: "endRoll" }), ROLL_CALL_MS);
  };
  listen(model, { "msg:custom": onAnswer }, signal);
  signal.addEventListener("abort", () => clearTimeout(timer));
  connection.notify({ do: "callRoll" }, id);
}
