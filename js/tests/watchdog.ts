/** Vitest's time limit cannot stop a loop that never yields, so another thread watches for one. */

import { Worker } from "node:worker_threads";
import { afterAll, beforeEach } from "vitest";

const WATCH = `
let timer;
require("node:worker_threads").parentPort.on("message", ({ name, ms }) => {
  clearTimeout(timer);
  if (name) timer = setTimeout(() => {
    require("node:fs").writeSync(2, "Test timed out without yielding: " + name + "\\n");
    process.kill(process.pid, "SIGKILL");
  }, ms);
});`;

const watchdog = new Worker(WATCH, { eval: true, execArgv: [] });

beforeEach(({ task }) => {
  watchdog.postMessage({ name: `${task.file.name} > ${task.name}`, ms: 2 * task.timeout });
  return () => watchdog.postMessage({});
});
afterAll(() => watchdog.terminate());
