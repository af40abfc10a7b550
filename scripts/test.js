// npm test: everything. `npm test -- PATTERN` runs the Jest files that match, and `-- --core [FILTER]` the GoogleTests.
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { ensureSystemPackages, hasHeader } from "./lib/install.js";
import { attempt, main, root, say, which } from "./lib/shell.js";
import { buildEverything, buildPackage, buildRuntime, filesIn } from "./lib/steps.js";
import { cmakeBuild } from "./lib/toolchain.js";
import { SAXON_PACKAGES } from "../tests/saxon/saxon.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { core: { type: "boolean" }, name: { type: "string", short: "t" } },
});
const tally = { passed: 0, failed: 0 };
const resultsFile = join(root, "build/results.json");

/**
 * Runs a test program that writes `resultsFile`. One that crashes counts as a failure.
 * @param {string} program
 * @param {string[]} args
 * @param {(results: any) => [passed: number, failed: number]} count
 */
function runSuite(program, args, count) {
  rmSync(resultsFile, { force: true });
  const succeeded = attempt(program, args, { stdio: "inherit" });
  const [passed, failed] = existsSync(resultsFile) ? count(JSON.parse(readFileSync(resultsFile, "utf8"))) : [0, 0];
  tally.passed += passed;
  tally.failed += succeeded ? failed : Math.max(failed, 1);
}

/** @param {string} [filter] */
async function testCore(filter) {
  ensureSystemPackages({
    "g++": () => which("c++"),
    "libgtest-dev": () => hasHeader("gtest"),
    "libgmock-dev": () => hasHeader("gmock"),
  });
  say("building the core's tests");
  const folder = await cmakeBuild("native", { targets: filter ? ["core_tests"] : [] });
  const args = ["--gtest_brief=1", `--gtest_filter=${filter ?? "*"}`, `--gtest_output=json:${resultsFile}`];
  runSuite(join(folder, "core_tests"), args, ({ tests, failures }) => [tests - failures, failures]);
  if (filter) return;
  for (const source of readdirSync(join(root, "tests/fuzz")).filter((name) => name.endsWith("_fuzz.cpp"))) {
    const corpus = filesIn(`tests/fuzz/corpus/${source.replace("_fuzz.cpp", "")}`);
    const isReplayed = corpus.length > 0 && attempt(join(folder, source.replace(".cpp", "")), corpus);
    say(`${source} ${isReplayed ? "replayed" : "FAILED on"} its ${corpus.length} corpus files`);
    tally[isReplayed ? "passed" : "failed"]++;
  }
}

/** @param {string[]} patterns */
async function testPackage(patterns) {
  const needsEverything = patterns.length === 0 || patterns.some((pattern) => /browser|package/.test(pattern));
  const needsTypes = patterns.some((pattern) => "tests/js/docs/types.test.js".includes(pattern));
  await (needsEverything ? buildEverything() : needsTypes ? buildPackage() : buildRuntime());
  ensureSystemPackages({
    "libxml2-utils": () => which("xmllint"),
    python3: () => which("python3"),
    chromium: () => which("chromium") ?? which("google-chrome"),
    "dovecot-imapd": () => which("dovecot") ?? existsSync("/usr/sbin/dovecot"),
    openssl: () => which("openssl"),
    "libreoffice-calc-nogui": () => which("soffice"),
    ...SAXON_PACKAGES,
    ...(process.env.CI && { "firefox-esr": () => which("firefox-esr") ?? which("firefox") }),
  });
  const jest = ["--experimental-vm-modules", "--no-warnings", "node_modules/jest/bin/jest.js"];
  const args = [...patterns, ...(values.name ? ["-t", values.name] : []), "--json", `--outputFile=${resultsFile}`];
  runSuite(process.execPath, [...jest, ...args], (results) => [
    results.numPassedTests,
    results.numFailedTests + results.numRuntimeErrorTestSuites,
  ]);
}

await main(async () => {
  if (values.core || positionals.length === 0) await testCore(positionals[0]);
  if (!values.core) await testPackage(positionals);
  console.log(`${tally.passed} passed, ${tally.failed} failed`);
  process.exitCode = tally.failed > 0 || tally.passed === 0 ? 1 : 0;
});
