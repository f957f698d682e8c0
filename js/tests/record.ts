/** Before the tests, Python records what its widgets send, so that no frame can be out of date. */

import { execFileSync } from "node:child_process";
import type { TestProject } from "vitest/node";

const PYTHON = process.platform === "win32" ? ".venv/Scripts/python" : ".venv/bin/python";

export default function record(project: TestProject): void {
  const cwd = `${project.config.root}/..`;
  const options = { cwd, encoding: "utf8", maxBuffer: 2 ** 26 } as const;
  project.provide(
    "recordings",
    execFileSync(`${cwd}/${PYTHON}`, ["-m", "tests.views.record"], options),
  );
}
