import { dirname, relative } from "node:path";
import { type LogEntry, type Report, zeroCounts } from "../../base/report.js";
import { type Conversion, csvToXml } from "../../index.js";
import { fromFile } from "../../node.js";
import { inputGuard, localPath } from "../../io/node/paths.js";
import { saveInFolder } from "../../functions/task/save.js";
import { badOption, optionError, parseOptions } from "../../base/parse-options.js";
import { LazySource } from "../../io/sources/source.js";
import { definitionShape, runOptions, type TaskContext } from "../../functions/task/options.js";
import { type Means, performTask } from "../../functions/task/perform.js";
import type { Call, Command } from "../command.js";
import { readJsonFile } from "../../functions/config-file.js";
import { openOne } from "../inputs.js";
import { isMail } from "../mail-inputs.js";
import { printable } from "../terminal.js";
import { commandFetch, stallFlag, urlFlags } from "../url-inputs.js";

/** A key that is given several times has a list. */
function inputOf(pairs: string[]): Record<string, string | string[]> {
  const input = new Map<string, string | string[]>();
  for (const pair of pairs) {
    const [, key, value = ""] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    // A URL without a key would be cut at the = of its query, and then be shown as a key.
    if (key === undefined || key.includes("://"))
      throw optionError("--input takes a key, = and a value, as in catalogue=products.csv");
    const earlier = input.get(key);
    input.set(key, earlier === undefined ? value : [earlier, value].flat());
  }
  return Object.fromEntries(input);
}

/** All are checked before the first one runs. */
function tasksIn(path: string) {
  const tasks = [readJsonFile(localPath(path, "a task file"))]
    .flat()
    .map((task) => parseOptions(definitionShape, task));
  if (tasks.length === 0) throw optionError(`${path} holds no task`);
  const names = tasks.flatMap((task) => task.taskReferenceName ?? []);
  const twice = names.find((name, at) => names.indexOf(name) !== at);
  if (twice !== undefined) throw badOption("taskReferenceName", `is ${JSON.stringify(twice)} in two tasks`);
  return tasks;
}

function meansFor(call: Call, typed: unknown[], conversions: Conversion[]): Means<LazySource> {
  return {
    convert: csvToXml,
    fetch: commandFetch,
    async store(conversion) {
      conversions.push(conversion);
      return fromFile(
        await saveInFolder(conversion, () => localPath(call.output ?? ".", "an output"), call.createFile),
      );
    },
    // What the user typed is an operand like any other. What the task file says gets neither their files nor their headers.
    open(file) {
      if (typeof file !== "string" || !typed.includes(file) || /^file:\/\//i.test(file)) return undefined;
      if (isMail(file, {})) throw optionError("a task cannot read mail; the command csv-to-xml can");
      return openOne(file, call.flags);
    },
  };
}

function combined(reports: Report[], failures: LogEntry[]): Report {
  const counts = zeroCounts();
  for (const name of Object.keys(counts) as (keyof typeof counts)[]) {
    for (const report of reports) counts[name] += report[name];
  }
  return {
    status: "done",
    ...counts,
    files: reports.flatMap((report) => report.files),
    allFilesTransformed: failures.length === 0 && reports.every((report) => report.allFilesTransformed),
    detected: reports[0]?.detected ?? {},
    log: [...reports.flatMap((report) => report.log ?? []), ...failures],
    logEntriesOmitted: reports.reduce((sum, report) => sum + report.logEntriesOmitted, 0),
  };
}

function withPaths(_key: string, value: unknown): unknown {
  return value instanceof LazySource ? relative(".", value.parts.path ?? "") : value;
}

async function run(call: Call): Promise<void> {
  const [path = ""] = call.operands;
  const input = inputOf((call.flags.input ?? []) as string[]);
  const options = call.options as TaskContext;
  const conversions: Conversion[] = [];
  const means = meansFor(call, Object.values(input).flat(), conversions);
  // A task's inputs are known only as it runs, and the report is saved after a failure too.
  const guardInputs = (): void => {
    if (typeof call.flags.report === "string") inputGuard(conversions.at(-1)?.inputPaths ?? [])(call.flags.report);
  };
  const outputs = new Map<string, unknown>();
  const failures: LogEntry[] = [];
  for (const task of tasksIn(path)) {
    const { taskReferenceName, name } = task;
    const context = { ...options, input, outputs: Object.fromEntries(outputs), baseDir: dirname(path) };
    const result = await performTask(task, context, means).finally(guardInputs);
    if (taskReferenceName !== undefined) outputs.set(taskReferenceName, result.output);
    if (result.status === "failed") {
      const cause = `the optional task ${taskReferenceName ?? name} failed: ${call.describe(result.error)}`;
      failures.push({ level: "warning", code: "TASK_FAILED", cause, message: cause, remedies: [] });
      await options.onWarning?.(failures.at(-1)!);
    }
    await call.print(`${printable(JSON.stringify({ taskReferenceName, ...result }, withPaths))}\n`);
  }
  call.track(Promise.all(conversions.map(({ report }) => report)).then((all) => combined(all, failures)));
}

export const runCommand: Command = {
  name: "run",
  summary: "Run a CSV-to-XML task definition, or a list of them. -o names the folder for their files.",
  options: runOptions,
  inputs: "own",
  operand: "<task.json>",
  flags: [
    {
      usage: "--input <key=value>",
      help: "The value of ${workflow.input.KEY}: text, a file's path or a URL. A repeated key makes a list.",
      isRepeatable: true,
    },
    ...urlFlags,
    stallFlag,
  ],
  examples: ["task.json --input catalogue=products.csv -o out", "tasks.json --input files=a.csv --input files=b.csv"],
  run,
};
