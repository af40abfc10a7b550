// The codes that no test of a feature meets.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, jest, test } from "@jest/globals";
import { csvToXml, readCsv } from "rowtree";
import { toFile } from "rowtree/node";
import { importSource } from "../../../scripts/lib/bundle.js";
import * as generation from "../generate/support.js";
import { failureOf, folderWith, root, rowtree } from "../support/index.js";
import { task } from "../task/task.js";

afterEach(() => jest.restoreAllMocks());

async function logOf(source, options) {
  const conversion = csvToXml(source, options);
  await conversion.text();
  return (await conversion.report).log.map(({ level, code }) => `${level} ${code}`);
}

/** The code of what `script` rejects with, in a process of its own. */
function codeInProcess(script, env) {
  const whole = `await (async () => { ${script} })().catch((error) => console.log(error.code));`;
  const options = { cwd: root, encoding: "utf8", env };
  return spawnSync(process.execPath, ["--input-type=module", "-e", whole], options).stdout.trim();
}

test("the log tells of each file, and of an option without effect", async () => {
  expect(await logOf("a", { version: 1, rootName: "r", logLevel: "debug" })).toEqual([
    "warning OPTION_UNUSED",
    "debug DETECTED",
    "info FILE_DONE",
  ]);
});

test("a log that leaves out entries says so, as a warning only if it leaves out a warning", async () => {
  expect((await logOf(Array.from({ length: 501 }, () => "a"))).at(-1)).toBe("info LOG_TRUNCATED");
  expect((await logOf('a\n"a"b\n'.repeat(101), { onInvalidRow: "warn" })).at(-1)).toBe("warning LOG_TRUNCATED");
});

test("a file that cannot be written", async () => {
  const writing = toFile(csvToXml("a"), join(folderWith(), "missing/a.xml"));
  expect(await failureOf(writing)).toMatchObject({ code: "OUTPUT_WRITE", cause: { code: "ENOENT" } });
});

test("a stream that cannot be kept for its second pass", () => {
  const script = `const { xmlToCsv } = await import("rowtree");
    await xmlToCsv(new Blob(["<l>", "<i>1</i>".repeat(400_000), "</l>"]).stream()).text();`;
  expect(codeInProcess(script, { TMPDIR: join(folderWith(), "missing") })).toBe("SOURCE_SPOOL");
});

test("a task's result that Node would make too short a File of", () => {
  const script = `(await import("node:fs")).default.openAsBlob = async () => new Blob([]);
    (await import("node:module")).syncBuiltinESMExports();
    await (await import("rowtree")).runTask(${JSON.stringify(task({ file: "a,b" }))});`;
  expect(codeInProcess(script)).toBe("LIMIT_FILE_BYTES");
});

test("a fault inside the wasm's call fails that job alone", async () => {
  const fault = new Error("broken");
  jest.spyOn(Intl, "DateTimeFormat").mockReturnValue({
    format() {
      throw fault;
    },
  });
  const options = { computed: { today: "TODAY()" }, timeZone: "Europe/Berlin" };
  expect(await failureOf(readCsv("a\n1\n", options).toArray())).toMatchObject({ code: "INTERNAL", cause: fault });
  expect(await readCsv("a\n1\n").toArray()).toEqual([{ a: "1" }]);
});

test.each([
  ["read-csv a.eml", 1, { error: { code: "SOURCE_MAIL_EMPTY" } }],
  ["run task.json", 3, { log: [{ level: "warning", code: "TASK_FAILED" }] }],
])("the report of %s has its code", (line, status, report) => {
  const failing = JSON.stringify(
    task({ file: "file://missing.csv", skipReport: true, logLevel: "error" }, { optional: true }),
  );
  const cwd = folderWith({ "a.eml": "Subject: nothing\n\n", "task.json": failing });
  expect(rowtree([...line.split(" "), "--report", "report.json"], { cwd }).status).toBe(status);
  const { error, log } = JSON.parse(readFileSync(join(cwd, "report.json"), "utf8"));
  expect({ error, log: log?.slice(-1) }).toMatchObject(report);
});

test("a config that is missing", async () => {
  const { readJsonFile } = await importSource("js/functions/config-file.ts");
  expect(() => readJsonFile("missing.json")).toThrow(expect.objectContaining({ code: "OPTION_CONFIG" }));
});

test("a mapping that gives its row keys, and one whose constant XML cannot hold", async () => {
  const { codesOf, generateAll, leaf, refusal, rowsOf } = generation;
  const xsd = rowsOf([leaf("a"), leaf("b")]);
  const links = { "row/a": "a", "row/b": { value: "x\u0001" } };
  expect((await refusal("a\n1\n", xsd, { links: { "row/a": "a" }, keys: { row: "a" }, rowElement: "row" })).code).toBe(
    "GENERATE_BAD_GROUPING",
  );
  const { xml, report } = await generateAll("a\n1\n", xsd, { links, allow: ["GENERATE_CONSTANT_ALTERED"] });
  expect([xml, codesOf(report)]).toEqual(["<r><row><a>1</a><b>x</b></row></r>", ["GENERATE_CONSTANT_ALTERED"]]);
});
