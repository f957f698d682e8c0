import { beforeEach, expect, test, vi } from "vitest";
import { Connection, GESTURES_PER_RETRY, PATIENCE_MS } from "./connection";
import type { Answer } from "./protocol";

beforeEach(() => void vi.useFakeTimers());

function connect() {
  const kernel = { revision: 1, isGone: false, inbox: [] as { id: string; do: string }[] };
  const onAnswer = vi.fn();
  const connection = new Connection({
    send(message) {
      if (kernel.isGone) throw new Error("The kernel is gone.");
      kernel.inbox.push(message as { id: string; do: string });
    },
    revision: () => kernel.revision,
    onAnswer,
    onHealth() {},
  });
  const request = (name: "undo" | "redo" | "hint") =>
    connection.whenCurrent(() => connection.send({ do: name }));
  const reply = (more: Partial<Answer> = {}) =>
    connection.receive({ ack: kernel.inbox.at(-1)?.id ?? "", revision: kernel.revision, ...more });
  return { kernel, connection, onAnswer, request, reply };
}

test("gestures wait their turn, and each is made on the frame that is then current", () => {
  const { kernel, connection, request, reply } = connect();
  for (const name of ["undo", "redo", "hint"] as const) request(name);
  expect(kernel.inbox).toHaveLength(1);
  for (kernel.revision = 2; kernel.revision <= 4; kernel.revision++) reply();
  expect(kernel.inbox).toMatchObject([
    { do: "undo", revision: 1 },
    { do: "redo", revision: 2 },
    { do: "hint", revision: 3 },
  ]);
  expect(connection.isWaiting).toBe(false);
});

test("an answer that overtakes its frame is held until the frame comes", () => {
  const { kernel, connection, onAnswer, request, reply } = connect();
  request("undo");
  reply({ revision: 2 });
  expect(onAnswer).not.toHaveBeenCalled();
  kernel.revision = 2;
  connection.onFrame();
  expect(onAnswer).toHaveBeenCalledOnce();
});

test("the answer to another view is not taken for ours", () => {
  const { connection, request, reply } = connect();
  request("undo");
  reply({ ack: "another" });
  expect(connection.isWaiting).toBe(true);
});

test.each([{ refusal: "No." }, { error: "Broken." }])("%j drops the waiting gestures", (more) => {
  const { kernel, connection, request, reply } = connect();
  request("undo");
  request("redo");
  reply(more);
  expect([kernel.inbox.length, connection.isWaiting]).toEqual([1, false]);
});

test("a silent kernel is slow, is sent the same message again, and can recover", () => {
  const { kernel, connection, request, reply } = connect();
  request("undo");
  vi.advanceTimersByTime(PATIENCE_MS - 1);
  expect(connection.health).toBe("well");
  vi.advanceTimersByTime(1);
  for (let count = 0; count <= GESTURES_PER_RETRY; count++) connection.whenCurrent(() => {});
  expect([connection.health, kernel.inbox]).toEqual(["slow", Array(3).fill(kernel.inbox[0])]);
  reply();
  expect([connection.health, connection.isWaiting]).toEqual(["well", false]);
});

test("a kernel that cannot be sent to is dead, and nothing waits for it", () => {
  const { kernel, connection, onAnswer, request } = connect();
  kernel.isGone = true;
  request("undo");
  vi.runAllTimers();
  expect([connection.health, connection.isWaiting, onAnswer.mock.calls]).toEqual([
    "dead",
    false,
    [[null]],
  ]);
});

test("a handler takes the answer in the owner's place", () => {
  const [{ connection, onAnswer, reply }, handle] = [connect(), vi.fn()];
  connection.send({ do: "copy" }, handle);
  reply({ data: { moves: "1a" } });
  expect([handle.mock.calls[0]?.[0].data, onAnswer.mock.calls]).toEqual([{ moves: "1a" }, []]);
});

test("polls do not pile up behind a busy kernel", () => {
  const { kernel, connection, reply } = connect();
  connection.poll();
  connection.poll();
  expect(kernel.inbox).toEqual([{ do: "poll" }]);
  reply({ ack: null });
  connection.poll();
  expect(kernel.inbox).toHaveLength(2);
});
