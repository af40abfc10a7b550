// A job as a settings file, a command and a script.
import { fileOptions, type Job, outputName, plainOptions, stem, writesManyDocuments, writesZip } from "./job.js";
import { type Settings, type Target, TARGETS } from "./settings.js";

export const SETTINGS_FILE = "rowtree-settings.json";

const FUNCTIONS: Record<Target, string> = {
  records: "csvToXml",
  cells: "csvToXml",
  schema: "csvToXml",
  rowLines: "readCsv",
  table: "xmlToCsv",
  nodeLines: "splitXml",
};

function functionOf(job: Job): string {
  return writesManyDocuments(job) ? "generateXml" : FUNCTIONS[job.target];
}

/** What `--config` takes: there, schemas and the DTD are paths beside the file. */
export function configOf(job: Job): Settings {
  const { schemas, dtd } = fileOptions(job);
  return { ...plainOptions(job), ...(schemas && { schemas: Object.keys(schemas) }), ...(dtd && { dtd: dtd.name }) };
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
function runsOf(job: Job, files: File[]): { inputs: string[]; output: string }[] {
  const groups = writesZip(job, files) ? files.map((file) => [file]) : [files];
  return groups.map((group) => {
    const inputs = group.map((file) => file.name);
    const output = writesManyDocuments(job) ? `${stem(inputs[0]!)}-documents` : outputName(job, group);
    const otherName = `${stem(output)}-converted${TARGETS[job.target].extension}`;
    return { inputs, output: inputs.includes(output) ? otherName : output };
  });
}

export function commandOf(job: Job, files: File[]): string {
  const flags = needsConfig(job) ? ["--config", SETTINGS_FILE] : Object.entries(configOf(job)).map(flagOf);
  const lines = runsOf(job, files).map(({ inputs, output }) =>
    ["rowtree", kebabCase(functionOf(job)), ...inputs.map(shellPath), ...flags, "-o", shellPath(output)].join(" "),
  );
  return lines.join("\n");
}

export function scriptOf(job: Job, files: File[]): string {
  const name = functionOf(job);
  const read = (path: string): string => `fromFile(${JSON.stringify(path)})`;
  const { schemas, dtd } = fileOptions(job);
  const runs = runsOf(job, files).map(({ inputs, output }) => {
    const call = `${name}(${inputs.length > 1 ? `[${inputs.map(read).join(", ")}]` : read(inputs[0]!)}, options)`;
    if (writesManyDocuments(job)) return `for await (const { id, xml } of ${call}) console.log(id, xml);`;
    return `await toFile(${call}${output.endsWith(".jsonl") ? ".jsonLines()" : ""}, ${JSON.stringify(output)});`;
  });
  const schemaEntries = Object.keys(schemas ?? {}).map((path) => `${JSON.stringify(path)}: ${read(path)}`);
  return [
    `import { ${name} } from "rowtree";`,
    `import { fromFile${writesManyDocuments(job) ? "" : ", toFile"} } from "rowtree/node";`,
    "",
    `const options = ${JSON.stringify(plainOptions(job), undefined, 2)};`,
    ...(schemas ? [`options.schemas = { ${schemaEntries.join(", ")} };`] : []),
    ...(dtd ? [`options.dtd = ${read(dtd.name)};`] : []),
    ...runs,
  ].join("\n");
}
