// The references of options, commands and codes in docs/, from the declarations. scripts/reference.js saves them.
import { emailOptions, mailboxOptions } from "../functions/email/options.js";
import { kindOf } from "../base/code.js";
import type { Shape } from "../base/declare.js";
import { descriptors } from "../functions/descriptors.js";
import { CODE_HELP } from "./code-help.js";
import type { Flag } from "./command.js";
import { commands } from "./commands/index.js";
import { flagName, flagUsage, hasFlag } from "./flags.js";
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

function flagOf(name: string, declared: Shape[string]): string {
  if (commands.some(({ options }) => options[name] === declared) && hasFlag(name, declared)) {
    return code(flagUsage(name, declared));
  }
  if (name === "to" || name === "config") return code(`--${name}`);
  const isForMail = Object.values<object>(mailboxOptions).includes(declared);
  const inputFlag = isForMail && inputFlags.find(({ usage }) => usage.split(" ")[0] === flagName(name));
  return inputFlag ? code(inputFlag.usage) : "";
}

function optionRow([name, declared]: [string, Shape[string]]): string[] {
  const byDefault = declared.default === undefined ? "" : code(JSON.stringify(declared.default));
  return [code(name), flagOf(name, declared), byDefault, prose(declared.help)];
}

/** A function that shares more with `convert` takes all that applies to its input and output. */
const MOST_NAMED_OPTIONS = 25;

/** The options of `convert` come in the groups of its help. Each further function lists only those that are its own. */
export function optionReference(): string {
  const listed = new Set<string>();
  const section = (title: string, entries: [string, Shape[string]][], isGroup = false): string[] => {
    const own = entries.filter(([name, { help }]) => !listed.has(`${name} ${help}`));
    if (own.length === 0) return [];
    for (const [name, { help }] of own) listed.add(`${name} ${help}`);
    const shared = entries.filter((entry) => !own.includes(entry)).map(([name]) => code(name));
    const namesShared = !isGroup && shared.length > 0 && shared.length <= MOST_NAMED_OPTIONS;
    return [
      `## ${title}`,
      table(["Option", "Flag", "Default", "Meaning"], own.map(optionRow)),
      ...(namesShared ? [`It also takes ${shared.join(", ")}.`] : []),
    ];
  };
  const entriesOf = (options: object): [string, Shape[string]][] =>
    Object.entries(options).filter(([, each]) => "help" in each);
  const inGroup = (group: string) => entriesOf(FUNCTIONS.convert!).filter((entry) => groupOf(...entry) === group);
  return [
    ...GROUPS.flatMap((group) => section(group.replace(/:$/, ""), inGroup(group), true)),
    ...Object.entries(FUNCTIONS).flatMap(([name, options]) =>
      presets.includes(name) ? [] : section(code(name), entriesOf(options)),
    ),
  ].join("\n\n");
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

export function commandReference(): string {
  const flagTable = (flags: Flag[]): string =>
    table(
      ["Flag", "Meaning"],
      flags.map(({ usage, help }) => [code(usage), prose(help)]),
    );
  const own = commands.filter(({ name, isPreset }) => !isPreset || name === "generate-xml");
  const sections = own.flatMap(({ name, summary, examples, flags }) => [
    `## \`rowtree ${name}\``,
    prose(summary),
    ["```sh no-run", ...examples.map((example) => `rowtree ${name} ${example}`.trimEnd()), "```"].join("\n"),
    ...(flags?.length ? [flagTable(flags.filter((flag) => !inputFlags.includes(flag)))] : []),
  ]);
  const others = "The other commands are [presets](presets.md) of `convert`.";
  return ["## Files", flagTable(frameFlags), "## URLs and mail", flagTable(inputFlags), ...sections, others].join(
    "\n\n",
  );
}
