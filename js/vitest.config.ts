import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    environment: "happy-dom",
    globalSetup: "tests/record.ts",
    isolate: false,
    maxWorkers: 2,
  },
});
