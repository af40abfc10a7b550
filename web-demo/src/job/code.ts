// A job as a settings file, a command and a script.
import type { InputFile } from "../files/input-file.js";
import { fileOptions, type Job, outputName, plainOptions, stem, writesManyDocuments, writesZip } from "./job.js";
import { type Settings, TARGETS } from "./settings.js";

export const SETTINGS_FILE = "rowtree-settings.json";

/** Where a command is not named after its function. */
const COMMANDS: Record<string, string> = { validateXml: "validate" };

function functionOf(job: Job): string {
  return writesManyDocuments(job) ? "generateXml" : TARGETS[job.target].call;
}

/** What `--config` takes. It names the main schema alone: the others are found from there, in whatever folders. */
export function configOf(job: Job): Settings {
  const { dtd } = fileOptions(job);
  const { mainSchema, ...others } = plainOptions(job);
  return { ...others, ...(mainSchema !== undefined && { schemas: [mainSchema] }), ...(dtd && { dtd: dtd.name }) };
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
  const text = String(value).replaceAll("\t", String.raw`\t`);
  return `--${kebabCase(name)} ${shellWord(text)}`;
}

/** Lists and objects would make a command that nobody can read. */
export function needsConfig(job: Job): boolean {
  return Object.values(configOf(job)).some((value) => typeof value === "object" && value !== null);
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
  return runsOf(job, files).some(({ inputs }) => new Set(inputs.map((file) => job.encodings.get(file))).size > 1);
}

export function commandOf(job: Job, files: InputFile[]): string {
  const lines = runsOf(job, files).map(({ inputs, output }) => {
    const encoding = job.encodings.get(inputs[0]!);
    const flags = Object.entries({
      ...(needsConfig(job) ? { config: SETTINGS_FILE } : configOf(job)),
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
    const [data, encoding] = [`fromFile(${quoted(file.name)})`, job.encodings.get(file)];
    return encoding ? `{ name: ${quoted(file.name)}, data: ${data}, encoding: ${quoted(encoding)} }` : data;
  };
  const { dtd } = fileOptions(job);
  const { mainSchema, sample, ...options } = plainOptions(job);
  const tables = Object.entries(options.tables ?? {}).filter(([, { source }]) => source !== undefined);
  const write = writesManyDocuments(job) ? "toFolder" : "toFile";
  const runs = runsOf(job, files).map(({ inputs, output }) => {
    const call = `${name}(${inputs.length > 1 ? `[${inputs.map(read).join(", ")}]` : read(inputs[0]!)}, options)`;
    if (job.target === "check") return `console.log((await ${call}).errors);`;
    return `await ${write}(${call}${output.endsWith(".jsonl") ? ".jsonLines()" : ""}, ${quoted(output)});`;
  });
  const helpers = ["fromFile", mainSchema && "fromSchemaFiles", job.target !== "check" && write];
  return [
    `import { ${name} } from "rowtree";`,
    `import { ${helpers.filter(Boolean).join(", ")} } from "rowtree/node";`,
    "",
    `const options = ${quoted(options, undefined, 2)};`,
    ...(mainSchema ? [`options.schemas = fromSchemaFiles(${quoted(mainSchema)});`] : []),
    ...(dtd ? [`options.dtd = ${read(dtd)};`] : []),
    ...(sample ? [`options.sample = fromFile(${quoted(sample)});`] : []),
    ...tables.map(([table, { source }]) => `options.tables[${quoted(table)}].source = fromFile(${quoted(source)});`),
    ...runs,
  ].join("\n");
}
