// The option and command references of docs/, from the declarations. scripts/reference.js saves them.
import { emailOptions, mailboxOptions } from "../functions/email/options.js";
import { mappingOptions } from "../functions/generate/options.js";
import { commonOptions, formattingOptions, outputOptions } from "../base/common-options.js";
import { csvOptions } from "../functions/csv-options.js";
import type { Shape } from "../base/declare.js";
import { tableOptions } from "../functions/table/options.js";
import { descriptors } from "../functions/descriptors.js";
import type { Flag } from "./command.js";
import { commands } from "./commands/index.js";
import { flagName, flagUsage, hasFlag } from "./flags.js";
import { inputFlags } from "./inputs.js";
import { frameFlags } from "./program.js";

const GROUPS: Record<string, Shape> = {
  "Every job": commonOptions,
  "Reading CSV": { ...csvOptions, ...tableOptions },
  "Writing XML": formattingOptions,
  "Schemas and links": mappingOptions,
  "Naming the result": outputOptions,
};

const FUNCTIONS: Record<string, object> = {
  // A function that reads no source has its schemas as an argument.
  ...Object.fromEntries(
    descriptors.map(({ name, reads, options }) => [name, reads ? options : { ...options, schemas: {} }]),
  ),
  fromEmail: emailOptions,
  fromMailbox: mailboxOptions,
};

const code = (text: string): string => `\`${text}\``;
/** Help is plain text, apart from its code spans. */
const prose = (text: string): string =>
  text.replace(/`[^`]*`|[&<*\\]/g, (part) => (part.length > 1 ? part : `\\${part}`));

function table(headings: string[], rows: string[][]): string {
  const lines = [headings, headings.map(() => "---"), ...rows];
  return lines.map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`).join("\n");
}

function flagOf(name: string, declared: Shape[string]): string {
  if (commands.some(({ options }) => options[name] === declared) && hasFlag(name, declared)) {
    return code(flagUsage(name, declared));
  }
  const isForMail = Object.values<object>(mailboxOptions).includes(declared);
  const inputFlag = isForMail && inputFlags.find(({ usage }) => usage.split(" ")[0] === flagName(name));
  return inputFlag ? code(inputFlag.usage) : "";
}

function optionRow([name, declared]: [string, Shape[string]]): string[] {
  const byDefault = declared.default === undefined ? "" : code(JSON.stringify(declared.default));
  return [code(name), flagOf(name, declared), byDefault, prose(declared.help)];
}

export function optionReference(): string {
  const earlier: [title: string, shape: Shape][] = [];
  const section = (title: string, entries: object): string => {
    const shape = Object.fromEntries(Object.entries(entries).filter(([, each]) => "help" in each)) as Shape;
    const bases = earlier.filter(([, base]) => isWithin(base, shape));
    const own = Object.entries(shape).filter(([name, each]) => !bases.some(([, base]) => base[name] === each));
    const widest = bases.filter(([, base]) => !bases.some(([, other]) => other !== base && isWithin(base, other)));
    const links = widest.map(([name]) => `[${name}](#${name.toLowerCase().replaceAll("`", "").replaceAll(" ", "-")})`);
    if (own.length > 0) earlier.push([title, shape]);
    return [
      `## ${title}`,
      ...(links.length > 0 ? [`${own.length > 0 ? "Also the" : "The"} options under ${links.join(", ")}.`] : []),
      ...(own.length > 0 ? [table(["Option", "Flag", "Default", "Meaning"], own.map(optionRow))] : []),
    ].join("\n\n");
  };
  return [
    ...Object.entries(GROUPS).map(([title, shape]) => section(title, shape)),
    ...Object.entries(FUNCTIONS).map(([name, shape]) => section(code(name), shape)),
  ].join("\n\n");
}

function isWithin(part: Shape, whole: Shape): boolean {
  return Object.keys(part).every((name) => name in whole);
}

export function commandReference(): string {
  const flagTable = (flags: Flag[]): string =>
    table(
      ["Flag", "Meaning"],
      flags.map(({ usage, help }) => [code(usage), prose(help)]),
    );
  const sections = commands.flatMap(({ name, summary, examples, flags }) => [
    `## \`rowtree ${name}\``,
    prose(summary),
    ["```sh no-run", ...examples.map((example) => `rowtree ${name} ${example}`), "```"].join("\n"),
    ...(flags?.length ? [flagTable(flags)] : []),
  ]);
  return ["## Files", flagTable(frameFlags), "## URLs and mail", flagTable(inputFlags), ...sections].join("\n\n");
}
