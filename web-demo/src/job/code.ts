// A job as a settings file, a command and a script.
import type { InputFile } from "../files/input-file.js";
import { OF_TEXT, OF_WORKBOOKS } from "./facts.js";
import {
  fileOptions,
  type Job,
  outputName,
  ownFacts,
  plainOptions,
  runOptions,
  stem,
  writesManyDocuments,
  writesZip,
} from "./job.js";
import { omit, orNothing, pick, type Settings, TARGETS } from "./settings.js";

export const SETTINGS_FILE = "rowtree-settings.json";

/** Where a command is not named after its function. */
const COMMANDS: Record<string, string> = { validateXml: "validate" };

function functionOf(job: Job): string {
  return writesManyDocuments(job) ? "generateXml" : (TARGETS[job.target].call ?? "convert");
}

/** What `--config` takes. It names the main schema alone: the others are found from there, in whatever folders. */
export function configOf(job: Job): Settings {
  const { dtd, rules } = fileOptions(job);
  const { mainSchema, ...others } = plainOptions(job);
  return {
    ...others,
    ...(mainSchema !== undefined && { schemas: [mainSchema] }),
    ...(rules && { rules: Object.keys(rules) }),
    ...(dtd && { dtd: dtd.name }),
  };
}

function kebabCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

function shellWord(text: string): string {
  return /^[\w./:,=-]+$/.test(text) ? text : `'${text.replaceAll("'", String.raw`'\''`)}'`;
}

function shellPath(name: string): string {
  return shellWord(name.startsWith("-") ? `./${name}` : name);
}

function flagOf([name, value]: [string, unknown]): string {
  if (typeof value === "boolean") return `--${value ? "" : "no-"}${kebabCase(name)}`;
  const isMap = Object(value) === value && !Array.isArray(value);
  const text = (isMap ? JSON.stringify(value) : String(value)).replaceAll("\t", String.raw`\t`);
  return `--${kebabCase(name)} ${shellWord(text)}`;
}

const WORKBOOK = /\.(xls[xm]?|ods|html?)$/i;

/** Lists and objects would make a command that nobody can read, and a flag that its input cannot use is refused. */
export function needsConfig(job: Job, files: InputFile[]): boolean {
  const config = configOf(job);
  const hasIdle = files.some(({ name }) => orNothing(pick(config, WORKBOOK.test(name) ? OF_TEXT : OF_WORKBOOKS)));
  return hasIdle || Object.values(config).some((value) => typeof value === "object" && value !== null);
}

/** What is known of these files alone. */
function ownOptions(job: Job, inputs: InputFile[]): Settings {
  const own = ownFacts(job, inputs[0]!);
  return own.allow ? { ...own, allow: runOptions(job, inputs).allow } : own;
}

/** The expression for the options of one run. Unlike flags, a script must merge those of further tables itself. */
function optionsInScript({ tables, ...own }: Settings): string {
  const quoted = JSON.stringify;
  const merged = Object.entries(tables ?? {}).map(
    ([name, facts]) => `${quoted(name)}: { ...options.tables[${quoted(name)}], ...${quoted(facts)} }`,
  );
  const parts = [
    orNothing(own) && `...${quoted(own)}`,
    tables && `tables: { ...options.tables, ${merged.join(", ")} }`,
  ];
  return parts.some(Boolean) ? `{ ...options, ${parts.filter(Boolean).join(", ")} }` : "options";
}

/** The inputs and the output of each run. What the page puts in a zip, a script writes as separate files. */
function runsOf(job: Job, files: InputFile[]): { inputs: InputFile[]; output: string }[] {
  const groups = writesZip(job, files) ? files.map((file) => [file]) : [files];
  const taken = new Set(files.map(({ name }) => name.toLowerCase()));
  return groups.map((inputs) => {
    const wanted = writesManyDocuments(job) ? `${stem(inputs[0]!.name)}-documents` : outputName(job, inputs);
    const extension = writesManyDocuments(job) ? "" : TARGETS[job.target].extension;
    let output = wanted;
    for (let number = 2; taken.has(output.toLowerCase()); number++) {
      output = `${wanted.slice(0, wanted.length - extension.length)}_${number}${extension}`;
    }
    taken.add(output.toLowerCase());
    return { inputs, output };
  });
}

/** One run of the command reads all its inputs in one encoding. */
export function mixesEncodings(job: Job, files: InputFile[]): boolean {
  return runsOf(job, files).some(({ inputs }) => new Set(inputs.map((file) => job.facts.get(file)?.encoding)).size > 1);
}

export function commandOf(job: Job, files: InputFile[]): string {
  // The output's extension says what `to` does.
  const shared = needsConfig(job, files) ? { config: SETTINGS_FILE } : omit(configOf(job), ["to"]);
  const lines = runsOf(job, files).map(({ inputs, output }) => {
    const encoding = job.facts.get(inputs[0]!)?.encoding;
    const flags = Object.entries({
      ...shared,
      ...ownOptions(job, inputs),
      ...(encoding && { encoding }),
    });
    const paths = inputs.map(({ name }) => shellPath(name));
    const command = COMMANDS[functionOf(job)] ?? kebabCase(functionOf(job));
    const destination = job.target === "check" ? [] : ["-o", shellPath(output)];
    return ["rowtree", command, ...paths, ...flags.map(flagOf), ...destination].join(" ");
  });
  return lines.join("\n");
}

export function scriptOf(job: Job, files: InputFile[]): string {
  const name = functionOf(job);
  const quoted = JSON.stringify;
  const read = (file: InputFile): string => {
    const [data, encoding] = [`fromFile(${quoted(file.name)})`, job.facts.get(file)?.encoding];
    return encoding ? `{ name: ${quoted(file.name)}, data: ${data}, encoding: ${quoted(encoding)} }` : data;
  };
  const { dtd, rules } = fileOptions(job);
  const { mainSchema, sample, ...options } = plainOptions(job);
  const tables = Object.entries(fileOptions(job).tables ? options.tables! : {}).filter(
    ([, { source }]) => source !== undefined,
  );
  const write = writesManyDocuments(job) ? "toFolder" : "toFile";
  const runs = runsOf(job, files).map(({ inputs, output }) => {
    const given = optionsInScript(ownOptions(job, inputs));
    const call = `${name}(${inputs.length > 1 ? `[${inputs.map(read).join(", ")}]` : read(inputs[0]!)}, ${given})`;
    if (job.target === "check") return `console.log((await ${call}).errors);`;
    return `await ${write}(${call}${name === "splitXml" ? ".jsonLines()" : ""}, ${quoted(output)});`;
  });
  const helpers = [
    "fromFile",
    mainSchema && "fromSchemaFiles",
    rules && "fromRuleFiles",
    job.target !== "check" && write,
  ];
  return [
    `import { ${name} } from "rowtree";`,
    `import { ${helpers.filter(Boolean).join(", ")} } from "rowtree/node";`,
    "",
    `const options = ${quoted(options, undefined, 2)};`,
    ...(mainSchema ? [`options.schemas = fromSchemaFiles(${quoted(mainSchema)});`] : []),
    ...(rules ? [`options.rules = fromRuleFiles(${quoted(Object.keys(rules))});`] : []),
    ...(dtd ? [`options.dtd = ${read(dtd)};`] : []),
    ...(sample ? [`options.sample = fromFile(${quoted(sample)});`] : []),
    ...tables.map(([table, { source }]) => `options.tables[${quoted(table)}].source = fromFile(${quoted(source)});`),
    ...runs,
  ].join("\n");
}
