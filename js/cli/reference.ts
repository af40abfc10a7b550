// The references of functions, options, commands and codes in docs/, from the declarations. scripts/reference.js saves them.
import { emailOptions, mailboxOptions } from "../functions/email/options.js";
import { kindOf } from "../base/code.js";
import type { Shape } from "../base/declare.js";
import { describe } from "../base/describe.js";
import { descriptors } from "../functions/descriptors.js";
import { CODE_HELP } from "./code-help.js";
import type { Flag } from "./command.js";
import { commands } from "./commands/index.js";
import { flagName } from "./flags.js";
import { groupOf, GROUPS } from "./help.js";
import { inputFlags } from "./inputs.js";
import { frameFlags } from "./program.js";

const FUNCTIONS: Record<string, object> = {
  // A function that reads no source has its schemas as an argument.
  ...Object.fromEntries(
    descriptors.map(({ name, reads, options }) => [name, reads ? options : { ...options, schemas: {} }]),
  ),
  fromEmail: emailOptions,
  fromMailbox: mailboxOptions,
};

/** docs/presets.md says how these differ from `convert`, `read` and `inspect`. */
const presets = Object.keys(FUNCTIONS).filter((name) =>
  /^(csvTo|xmlTo|read.|write|parseCsv|inspect(Csv|Xml))/.test(name),
);

const code = (text: string): string => `\`${text}\``;
/** Help is plain text, apart from its code spans. */
const prose = (text: string): string =>
  text.replace(/`[^`]*`|[&<*\\]/g, (part) => (part.length > 1 ? part : `\\${part}`));

function table(headings: string[], rows: string[][]): string {
  const lines = [headings, headings.map(() => "---"), ...rows];
  return lines.map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`).join("\n");
}

function optionRow([name, declared]: [string, Shape[string]]): string[] {
  const { help, choices, default: byDefault } = describe(declared);
  const literal = (value: unknown): string => code(JSON.stringify(value));
  const facts = [
    prose(help),
    choices?.some((choice) => !help.includes(`"${choice}"`)) && `It takes ${choices.map(literal).join(", ")}.`,
    byDefault && `Default: ${literal(byDefault)}.`,
  ];
  return [code(name), facts.filter(Boolean).join(" ")];
}

/** The options of `convert` come in the groups of its help. Each further function lists only those that are its own. */
export function optionReference(): string {
  const listed = new Set<string>();
  const section = (title: string, entries: [string, Shape[string]][]): string[] => {
    const own = entries.filter(([name, { help }]) => !listed.has(`${name} ${help}`));
    for (const [name, { help }] of own) listed.add(`${name} ${help}`);
    return own.length === 0 ? [] : [`## ${title}`, table(["Option", "Meaning"], own.map(optionRow))];
  };
  const entriesOf = (options: object): [string, Shape[string]][] =>
    Object.entries(options).filter(([, each]) => "help" in each);
  const inGroup = (group: string) => entriesOf(FUNCTIONS.convert!).filter((entry) => groupOf(...entry) === group);
  return [
    ...GROUPS.flatMap((group) => section(group.replace(/:$/, ""), inGroup(group))),
    ...Object.entries(FUNCTIONS).flatMap(([name, options]) =>
      presets.includes(name) ? [] : section(code(name), entriesOf(options)),
    ),
  ].join("\n\n");
}

/** `entries` has each entry point's functions, with their doc comments. */
export function functionReference(entries: Record<string, [name: string, comment: string][]>): string {
  return Object.entries(entries)
    .flatMap(([entry, functions]) => [
      `## ${code(entry)}`,
      table(
        ["Function", "What it gives or does"],
        functions.filter(([name]) => !presets.includes(name)).map(([name, comment]) => [code(name), prose(comment)]),
      ),
    ])
    .join("\n\n");
}

export function codeReference(): string {
  const sections = { Errors: ["error"], Losses: ["loss", "choice"], Notes: ["note"] };
  return Object.entries(sections)
    .flatMap(([title, kinds]) => {
      const explained = Object.entries(CODE_HELP).filter(([name]) => kinds.includes(kindOf(name)!));
      return [
        `## ${title}`,
        table(
          ["Code", "Meaning"],
          explained.map(([name, help]) => [code(name), help]),
        ),
      ];
    })
    .join("\n\n");
}

/** Flags that stand for options are left to the reference of those. */
export function commandReference(): string {
  const flagTable = (flags: Flag[]): string =>
    table(
      ["Flag", "Meaning"],
      flags.map(({ usage, help }) => [code(usage), prose(help)]),
    );
  const own = commands.filter(({ name, isPreset }) => !isPreset || name === "generate-xml");
  const rows = own.map(({ name, summary, flags = [] }) => {
    const added = flags.filter((flag) => !inputFlags.includes(flag)).map(({ usage }) => code(usage.split(" ")[0]!));
    return [code(name), prose(summary), added.join(", ")];
  });
  const mailFlags = Object.keys(emailOptions).map(flagName);
  const otherFlags = [...frameFlags, ...inputFlags].filter(({ usage }) => !mailFlags.includes(usage.split(" ")[0]!));
  return [
    "## Commands",
    table(["Command", "What it does", "Its own flags"], rows),
    "The other commands are [presets](presets.md) of `convert`.",
    "## Flags for files, URLs and mail",
    flagTable(otherFlags),
  ].join("\n\n");
}
