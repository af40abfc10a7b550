import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { csvToXml, runTask } from "rowtree";
import { httpServer } from "../sources/http-server.js";
import { failureOf, folderWith, root } from "../support/index.js";
import { task } from "./task.js";

const GOOD = { name: "good.csv", data: "a;b\n1;\n" };
const BAD = { name: "bad.csv", data: 'a;b\n"1;2\n' };
const xmlOf = async (...args) => (await runTask(...args)).output.file.text();

describe("a task", () => {
  test("converts one file with its parameters", async () => {
    const file = { name: "odd.csv", data: "'x\\'|y'|,|\n" };
    const parameters = { columnSeparator: "|", textDelimiter: "'", escapeCharacter: "\\", allowEmpty: true };
    const { status, output } = await runTask(task({ mode: "FILE", file, ...parameters }));
    expect(status).toBe("done");
    expect(Object.keys(output)).toEqual(["file", "report"]);
    expect(output.file).toBeInstanceOf(File);
    expect([output.file.name, output.file.type, output.report.rowsWritten]).toEqual(["odd.xml", "application/xml", 1]);
    expect(await output.file.text()).toMatch(/<C j="1">x'\|y<\/C><C j="2">,<\/C><C j="3"/);
  });

  test.each([
    ["YES", [GOOD, GOOD]],
    ["NO", [GOOD, BAD]],
  ])("says %s of all its files", async (allFilesTransformed, files) => {
    const { status, output } = await runTask(task({ mode: "FILES", files, skipReport: true }));
    expect({ status, output }).toEqual({ status: "done", output: { file: expect.any(File), allFilesTransformed } });
    expect(output.file.name).toBe("file.xml");
    expect(await output.file.text()).toBe(await csvToXml(files).text());
  });

  test("takes parameters as people type them", async () => {
    const typed = {
      mode: "file",
      allowEmpty: "TRUE",
      skipReport: "no",
      logLevel: "WARNING",
      escapeCharacter: "",
      fileName: "",
    };
    expect(await xmlOf(task({ file: BAD, textDelimiter: "", ...typed }))).toBe(
      await csvToXml(BAD, { quote: null, allowEmpty: true }).text(),
    );
  });

  test("downloads a file, and is named by the response", async () => {
    const headers = { "content-disposition": 'attachment; filename="../stock.csv"' };
    const server = await httpServer((response) => response.writeHead(200, headers).end(GOOD.data));
    const outputDir = join(folderWith(), "out");
    await runTask(task({ file: `${server.url}/get` }), { outputDir });
    expect(readFileSync(join(outputDir, "stock.xml"), "utf8")).toBe(
      await csvToXml({ ...GOOD, name: "stock.csv" }).text(),
    );
  });

  test("fails when one of its files cannot be downloaded, and leaves no file", async () => {
    const server = await httpServer((response) => response.writeHead(404).end());
    const outputDir = folderWith();
    const error = await failureOf(runTask(task({ mode: "FILES", files: [GOOD, server.url] }), { outputDir }));
    expect(error.code).toBe("SOURCE_HTTP_STATUS");
    expect(readdirSync(outputDir)).toEqual([]);
  });

  test("that is optional says that it failed", async () => {
    await failureOf(runTask(task({ file: BAD })));
    expect(await runTask(task({ file: BAD }, { optional: true }))).toMatchObject({
      status: "failed",
      error: { code: "CSV_UNCLOSED_QUOTE", line: 2 },
      output: { report: { status: "failed" } },
    });
  });

  test("that is optional still rejects when it is aborted", async () => {
    await expect(runTask(task({ file: GOOD }, { optional: true }), { signal: AbortSignal.abort("stop") })).rejects.toBe(
      "stop",
    );
  });

  test.each([
    [task({ file: GOOD, columSeparator: ";" }), "`columnSeparator` may be meant"],
    [task({ file: GOOD, textDelimiter: "ab" }), "`textDelimiter` must be one character"],
    [task({ file: GOOD, columnSeparator: '"' }), "`columnSeparator`"],
    [task({ mode: "FILES", file: GOOD }), "`file` is not for the mode FILES; `files` is"],
    [task({ file: [GOOD] }), "`file` is a list"],
    [task({}), "`file` is missing"],
    [task({ file: GOOD }, { name: "send-mail" }), "`name` must be one of file-conversion-csv-to-xml"],
  ])("explains mistake %#", async (definition, message) => {
    expect((await failureOf(runTask(definition))).message).toContain(message);
  });

  test("keeps its file on disk until it is unreachable or the process ends", () => {
    const script = `
      import { readdirSync } from "node:fs";
      import { runTask } from "rowtree";
      const count = () => readdirSync(process.env.TMPDIR).length;
      const results = [];
      for (const _ of [1, 2]) results.push(await runTask(${JSON.stringify(task({ file: GOOD }))}));
      console.log(count());
      results.pop();
      for (let turn = 0; turn < 200 && count() > 1; turn++) await new Promise((resolve) => setTimeout(resolve, 10, gc()));
      console.log(count(), (await results[0].output.file.text()).length > 0);`;
    const TMPDIR = folderWith();
    const options = { cwd: root, encoding: "utf8", env: { ...process.env, TMPDIR } };
    const { stdout } = spawnSync(process.execPath, ["--expose-gc", "--input-type=module", "-e", script], options);
    expect(stdout).toBe("2\n1 true\n");
    expect(readdirSync(TMPDIR)).toEqual([]);
  });
});

describe("a reference", () => {
  test("gives an input or an earlier output, alone or within text", async () => {
    const parameters = {
      files: ["${workflow.input.list}", "${fetch.output.found.0}"],
      fileName: "${workflow.input.shop}-${fetch.output.day}.xml",
    };
    const context = { input: { list: [GOOD, GOOD], shop: "${x}$&" }, outputs: { fetch: { found: [GOOD], day: 5 } } };
    const { output } = await runTask(task(parameters), context);
    expect([output.file.name, output.report.files.length]).toEqual(["${x}$&-5.xml", 3]);
  });

  test.each([
    ["${workflow.input.catalog}", 'did you mean "catalogue"?'],
    ["${workflow.input.constructor}", 'there is no "constructor"'],
    ["${earlier.output.file}", 'there is no "earlier"'],
    ["${1 + 1}", "must have the form"],
    ["a,${workflow.input.catalogue}", "must be text or a number"],
  ])("%s is refused", async (file, message) => {
    const error = await failureOf(runTask(task({ file }), { input: { catalogue: GOOD } }));
    expect(error).toMatchObject({ code: "OPTION_TASK_REFERENCE", message: expect.stringContaining(message) });
  });
});

describe("paths", () => {
  function project() {
    const folder = folderWith({ "tasks/assets/a b.csv": GOOD.data, "tasks-private/other.csv": GOOD.data });
    symlinkSync("../tasks-private", join(folder, "tasks/link"));
    return { folder, baseDir: join(folder, "tasks") };
  }

  test.each(["file://assets/a b.csv", "file://assets/a%20b.csv", "file://./assets/../assets/a b.csv"])(
    "%s is read inside baseDir",
    async (file) => {
      const { baseDir } = project();
      expect(await xmlOf(task({ file }), { baseDir })).toBe(await csvToXml({ ...GOOD, name: "a b.csv" }).text());
    },
  );

  test("file:// may not leave baseDir", async () => {
    const { folder, baseDir } = project();
    for (const path of ["../tasks-private", "%2E%2E/tasks-private", "link", join(folder, "tasks-private")]) {
      const error = await failureOf(runTask(task({ file: `file://${path}/other.csv` }), { baseDir }));
      expect(error.code).toBe("OPTION_TASK_PATH");
    }
    expect((await failureOf(runTask(task({ file: "file://a.csv" })))).option).toBe("baseDir");
  });

  test("fileName may name a subfolder, but may not leave outputDir or replace an input", async () => {
    const { folder, baseDir } = project();
    const save = (fileName) =>
      runTask(task({ file: "file://assets/a b.csv", fileName }), { baseDir, outputDir: baseDir });
    for (const fileName of ["../x.xml", "..\\x.xml", join(folder, "x.xml"), "link/x.xml", "link/new/x.xml", "."]) {
      expect((await failureOf(save(fileName))).code).toBe("OPTION_TASK_PATH");
    }
    expect((await failureOf(save("assets/a b.csv"))).code).toBe("OPTION_OUTPUT_IS_INPUT");
    await save("new/x.xml");
    expect(readdirSync(join(baseDir, "new"))).toEqual(["x.xml"]);
    expect(readdirSync(join(folder, "tasks-private"))).toEqual(["other.csv"]);
  });
});

test("CSV text that begins with a URL is not fetched, and a path with a comma is not CSV text", async () => {
  const server = await httpServer((response) => response.end("fetched\n"));
  const data = `${server.url}/a,1\n${server.url}/b,2\n`;
  expect(await xmlOf(task({ file: data }))).toBe(await csvToXml(data).text());
  expect(await xmlOf(task({ file: ` ${server.url}/a?ids=1,2\n` }))).toContain(">fetched<");
  expect((await failureOf(runTask(task({ file: "assets/Smith, Jo.csv" })))).code).toBe("SOURCE_INVALID");
});
