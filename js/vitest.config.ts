import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    environment: "happy-dom",
    globalSetup: "tests/record.ts",
    setupFiles: "tests/watchdog.ts",
    isolate: false,
    maxWorkers: 2,
  },
});
