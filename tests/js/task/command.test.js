import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "@jest/globals";
import { httpServer } from "../sources/http-server.js";
import { folderWith, rowtree, startRowtree } from "../support/index.js";
import { task } from "./task.js";

const FILES = { "typed.csv": "a,b\n", "jobs/assets/own.csv": "c,d\n", "jobs/assets/bad.csv": '"open\n' };
const projectWith = (tasks) => folderWith({ ...FILES, "jobs/task.json": JSON.stringify(tasks) });
const linesOf = (stdout) => stdout.match(/.+/g).map((line) => JSON.parse(line));

function run(tasks, ...args) {
  const cwd = projectWith(tasks);
  return { cwd, ...rowtree(["run", "jobs/task.json", "-o", "out", ...args], { cwd }) };
}

test("run takes files from --input, saves the result and prints where", () => {
  const definition = task({ files: "${workflow.input.files}", skipReport: "${workflow.input.quiet}" });
  const inputs = ["files=typed.csv", "files=file://assets/own.csv", "quiet=true"].flatMap((pair) => ["--input", pair]);
  const { cwd, status, stdout } = run(definition, ...inputs);
  expect(status).toBe(0);
  expect(linesOf(stdout)).toEqual([
    { taskReferenceName: "convert", status: "done", output: { file: "out/file.xml", allFilesTransformed: "YES" } },
  ]);
  expect(readFileSync(join(cwd, "out/file.xml"), "utf8")).toMatch(/typed\.csv.*>a<.*own\.csv.*>c</);
});

test("a list runs in order, past an optional failure, and later tasks see earlier outputs", () => {
  const { cwd, status, stdout, stderr } = run(
    [
      task({ files: ["file://assets/own.csv"] }, { taskReferenceName: "first" }),
      task({ file: "file://assets/bad.csv" }, { taskReferenceName: "second", optional: true }),
      task({ file: "file://assets/own.csv", fileName: "${first.output.allFilesTransformed}.xml" }),
    ],
    "--report",
    "report.json",
  );
  expect(status).toBe(3);
  expect(linesOf(stdout).map((line) => line.status)).toEqual(["done", "failed", "done"]);
  expect(stderr).toContain("the optional task second failed: bad.csv, line 1");
  expect(readdirSync(join(cwd, "out"))).toEqual(["YES.xml", "file.xml"]);
  expect(JSON.parse(readFileSync(join(cwd, "report.json"), "utf8"))).toMatchObject({
    rowsWritten: 2,
    allFilesTransformed: false,
  });
});

test("a task can name an earlier one's file, and does not take its XML for CSV", () => {
  const { status, stderr } = run([
    task({ file: "file://assets/own.csv" }, { taskReferenceName: "first" }),
    task({ file: "${first.output.file}", fileName: "again.xml" }),
  ]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/own\.xml: this is XML/)]);
});

test("a failed task ends the list, and earlier files stay", () => {
  const names = ["own", "bad", "own"];
  const { cwd, status } = run(
    names.map((name, at) =>
      task({ file: `file://assets/${name}.csv`, fileName: `${at}.xml` }, { taskReferenceName: `t${at}` }),
    ),
  );
  expect(status).toBe(1);
  expect(readdirSync(join(cwd, "out"))).toEqual(["0.xml"]);
});

test.each([
  [task({ file: "file://../typed.csv" }), [], 2, "must name a file inside the task's folder"],
  [task({ file: "typed.csv" }), [], 1, "begin with file://"],
  [task({ file: "${workflow.input.file}" }), [], 2, "has no value"],
  [task({ file: "x" }), ["--input", "file"], 2, "--input takes a key"],
  [[task({ file: "file://assets/own.csv" }), task({})], [], 2, "in two tasks"],
  [[], [], 2, "holds no task"],
])("mistake %# writes nothing", (tasks, args, expectedStatus, message) => {
  const { cwd, status, stderr } = run(tasks, ...args);
  expect({ status, stderr }).toEqual({ status: expectedStatus, stderr: expect.stringContaining(message) });
  expect(readdirSync(cwd)).toEqual(["jobs", "typed.csv"]);
});

test("--header goes to a URL from --input, and not to one in the task file", async () => {
  const server = await httpServer((response) => response.end("a,b\n"));
  const cwd = projectWith(task({ files: ["${workflow.input.url}", `${server.url}/own`] }));
  await startRowtree(["run", "jobs/task.json", "--input", `url=${server.url}/typed`, "--header", "X-Key: k"], { cwd })
    .ended;
  expect(server.requests.map(({ url, headers }) => [url, headers["x-key"]])).toEqual([
    ["/typed", "k"],
    ["/own", undefined],
  ]);
});

test("Ctrl-C leaves no partial file", async () => {
  const server = await httpServer((response) => response.write("a,b\n".repeat(200_000)));
  const cwd = projectWith(task({ file: server.url }));
  const out = folderWith();
  const { child, ended } = startRowtree(["run", "jobs/task.json", "-o", out], { cwd });
  while (readdirSync(out).length === 0 && child.exitCode === null) await sleep(10);
  child.kill("SIGINT");
  expect((await ended).signal).toBe("SIGINT");
  expect(readdirSync(out)).toEqual([]);
});

test.each(["ftp://me:secret@127.0.0.1/a.csv", "imaps://me:secret@127.0.0.1/INBOX", "order.eml"])(
  "--input %s is refused without being shown",
  (file) => {
    const { status, stderr } = run(task({ file: "${workflow.input.file}" }), "--input", `file=${file}`);
    expect(status).toBe(2);
    expect(stderr).not.toContain("secret");
  },
);

test.each(["jobs/assets/own.csv", "jobs/assets/bad.csv"])("--report may not replace the task's input %s", (path) => {
  const { cwd, status } = run(task({ file: path.replace("jobs/", "file://") }), "--report", path);
  expect([status, readFileSync(join(cwd, path), "utf8")]).toEqual([2, FILES[path]]);
});
