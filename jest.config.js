import { availableParallelism } from "node:os";

// The tests' servers are on loopback, which a developer's proxy cannot reach.
process.env.no_proxy = "*";

// Tests are plain JavaScript, and run against the built package.
export default {
  testEnvironment: "node",
  testMatch: ["<rootDir>/tests/**/*.test.js"],
  modulePathIgnorePatterns: ["<rootDir>/build/"],
  transform: {},
  // Jest would use one worker on two cores, though the browser tests mostly wait.
  maxWorkers: Math.max(2, availableParallelism() - 1),
  // Nothing here is timed: this only ends a test that hangs.
  testTimeout: 300_000,
};
