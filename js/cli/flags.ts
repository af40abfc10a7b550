// Flags from the declarations of options, and options from the flags' text.
import { type Command as Parser, InvalidArgumentError, Option } from "commander";
import * as v from "valibot";
import { isPlainObject, type Shape } from "../base/declare.js";
import { describe } from "../base/describe.js";
import { asCode, explain, type Message, type Remedy } from "../base/errors.js";
import { mergeOptions } from "../base/merge-options.js";
import { groupOf, GROUPS } from "./help.js";

type Declared = Shape[string];

/** On the command these are paths, and one may be given several times. */
const MANY_FILES = ["schemas", "rules"];
const FILE_OPTIONS = [...MANY_FILES, "dtd", "sample"];
/** The command has other means for these. */
const WITHOUT_FLAG = new Set(["signal", "version", "fileName", "validate", "to", "config"]);
/** Flags that are not named as their options. */
const OWN_NAMES: Record<string, string> = { failOnWarning: "strict", params: "param" };

export function kebabCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

export function flagName(option: string): string {
  return `--${OWN_NAMES[option] ?? kebabCase(option)}`;
}

export function hasFlag(name: string, declared: Declared): boolean {
  return !WITHOUT_FLAG.has(name) && declared.wrapped.type !== "function";
}

const DELIMITER_NAMES: Record<string, string> = { tab: "\t", comma: ",", semicolon: ";", pipe: "|", space: " " };
const isDelimiter = (name: string): boolean => /^(\w+D|d)elimiter$/.test(name);

type Schema = v.GenericSchema & { item?: Schema; options?: Schema[]; wrapped?: Schema };

function takesNames({ type, item, options, wrapped }: Schema): boolean {
  if (type === "union") return options!.some((each) => takesNames(each));
  return wrapped ? takesNames(wrapped) : item?.type === "string" || item?.type === "picklist";
}

function jsonIn(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === "string" ? undefined : value;
  } catch {
    return undefined;
  }
}

/** A flag's text is the first of these that the option takes: JSON, the text itself, or names with commas between them. */
function valueOf(name: string, text: string, schema: Schema): unknown {
  if (isDelimiter(name) && Object.hasOwn(DELIMITER_NAMES, text.toLowerCase()))
    return DELIMITER_NAMES[text.toLowerCase()];
  const json = jsonIn(text);
  const names = takesNames(schema) ? text.split(",").map((each) => each.trim()) : undefined;
  // No file's name looks like a code, so --strict can tell whether one follows it.
  const isList = names && (name !== "failOnWarning" || /^[A-Z]+_[A-Z_,]+$/.test(text));
  const readings = [json, text, isList && typeof json !== "object" ? names : undefined];
  const valid = readings.findIndex((value) => value !== undefined && v.is(schema, value));
  // Else the library says what is wrong with the likeliest.
  return valid < 0 ? (readings[2] ?? (json === undefined ? text : json)) : readings[valid];
}

function parsedFlag(name: string, text: string, schema: Schema, earlier: unknown): unknown {
  if (name === "params") return withParam(earlier as object | undefined, text);
  const value = MANY_FILES.includes(name) ? [text] : valueOf(name, text, schema);
  if (typeof value === "string" && /^\s*[[{]/.test(text) && !v.is(schema, value))
    throw new InvalidArgumentError(`It is not valid JSON, which needs "double quotes" around names and texts.`);
  if (isPlainObject(earlier) && isPlainObject(value)) return mergeOptions({ [name]: earlier }, { [name]: value })[name];
  return Array.isArray(earlier) && Array.isArray(value) ? [...new Set([...earlier, ...value])] : value;
}

function withParam(params: object | undefined, text: string): object {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError("It takes a name, = and a value, as in date=2027-01-15.");
  return { ...params, [name]: value };
}

/** Whether it is a switch that may also take a value, as --indent does. */
function takesOptionalValue({ wrapped }: Declared): boolean {
  return wrapped.type === "union" && v.is(wrapped, true);
}

/** Help gives every flag the room of the longest, and wraps its text only if enough of the line is left. */
const LONGEST_USAGE = 34;

/** The choices that are too long to show beside their flag. */
function longChoices(name: string, declared: Declared): string[] | undefined {
  const { choices } = describe(declared);
  return choices && `${flagName(name)} <${choices.join("|")}>`.length > LONGEST_USAGE ? choices : undefined;
}

function placeholder(name: string, declared: Declared): string {
  const { wrapped } = declared;
  if (longChoices(name, declared)) return "choice";
  if (FILE_OPTIONS.includes(name)) return "file";
  if (name === "params") return "name=value";
  if (wrapped.type === "picklist") return (wrapped as v.PicklistSchema<string[], undefined>).options.join("|");
  if (wrapped.type === "array" && takesNames(wrapped)) return "a,b";
  const names: Record<string, string> = {
    number: "n",
    string: "text",
    array: "json",
    strict_object: "json",
    custom: "json",
  };
  return names[wrapped.type] ?? "value";
}

/** Such as "--trim", "--delimiter <text>" or "--indent [value]". */
function flagUsage(name: string, declared: Declared): string {
  if (declared.wrapped.type === "boolean") return flagName(name);
  const value = placeholder(name, declared);
  return `${flagName(name)} ${takesOptionalValue(declared) ? `[${value}]` : `<${value}>`}`;
}

/** An option's help, with flags in place of the options that it names outside braces. */
function flagHelp(name: string, shape: Shape): string {
  const declared = shape[name]!;
  const help = declared.help.replace(/\{.*\}|`\w+`|\b[a-z]+[A-Z]\w*/g, (text) => {
    const option = text.replaceAll("`", "");
    return Object.hasOwn(shape, option) ? flagName(option) : text;
  });
  const choices = longChoices(name, declared);
  const byDefault = declared.default && `(default: ${JSON.stringify(declared.default)})`;
  return [help, choices && `(choices: ${choices.join(", ")})`, byDefault].filter(Boolean).join(" ");
}

export function addFlags(parser: Parser, shape: Shape): void {
  const flagged = Object.entries(shape).filter(([name, declared]) => hasFlag(name, declared));
  // Help lists the groups in the order of their first flags.
  const grouped = flagged.map(([name, declared]) => ({ name, declared, group: groupOf(name, declared) }));
  for (const { name, declared, group } of grouped.sort((a, b) => GROUPS.indexOf(a.group) - GROUPS.indexOf(b.group))) {
    const flag = flagName(name);
    const help = flagHelp(name, shape);
    const add = (option: Option): unknown => parser.addOption(option.helpGroup(group));
    if (declared.wrapped.type === "boolean") {
      add(new Option(flag, help));
      const isFalseOfUse = declared.default === true || /\bfalse\b/.test(help);
      add(new Option(flag.replace("--", "--no-"), `Sets ${flag} to false.`).hideHelp(!isFalseOfUse));
      continue;
    }
    const option = new Option(flagUsage(name, declared), help);
    // commander turns a parser's null into "", so values travel in a box.
    add(
      option.argParser((text, earlier: unknown[] | undefined) => [
        parsedFlag(name, text, declared.wrapped, earlier?.[0]),
      ]),
    );
  }
}

/** The options among what commander parsed. */
export function optionsFromFlags(parsed: Record<string, unknown>, shape: Shape): Record<string, unknown> {
  const all = Object.keys(shape)
    .filter((name) => !WITHOUT_FLAG.has(name))
    .map((name) => [name, parsed[OWN_NAMES[name] ?? name]] as const);
  const given = all.filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.map(([name, value]) => [name, Array.isArray(value) ? value[0] : value]));
}

/** Keeps `--indent orders.csv` from taking the file as its value. */
export function guardOptionalValues(args: string[], shapes: Shape[]): string[] {
  const switches = shapes.flatMap((shape) => Object.entries(shape)).filter(([, each]) => takesOptionalValue(each));
  return args.map((arg, at) => {
    const [name = "", { wrapped: schema } = {}] = switches.find(([each]) => flagName(each) === arg) ?? [];
    return schema && !v.is(schema, valueOf(name, args[at + 1] ?? "", schema)) ? `${arg}=true` : arg;
  });
}

function shellWord(text: string): string {
  return /^[\w./:,=@+-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`).replaceAll("\t", "\\t")}'`;
}

/** An option as it is typed in a shell. One that has no flag is spelled as in a config. */
export function asFlag(remedy: Remedy, shape: Shape): string {
  const { option, value } = remedy;
  if (option === "onRejected") return "--rejects rejects.csv";
  const [, table, own] = /^tables\.(.+)\.(\w+)$/s.exec(option) ?? [];
  if (own && value !== undefined) return asFlag({ option: "tables", value: { [table!]: { [own]: value } } }, shape);
  const declared = Object.hasOwn(shape, option) ? shape[option] : undefined;
  if (!declared || !(option === "to" || hasFlag(option, declared))) return asCode(remedy);
  const flag = flagName(option);
  if (value === undefined || value === true) return flag;
  if (option === "params") {
    return Object.entries(value as Record<string, string>)
      .map((pair) => `${flag} ${shellWord(pair.join("="))}`)
      .join(" ");
  }
  if (declared.wrapped.type === "boolean") return flag.replace("--", "--no-");
  const json = JSON.stringify(value);
  const plain = value === "\t" && isDelimiter(option) ? "tab" : Array.isArray(value) ? value.join(",") : value;
  const readsBack = typeof plain === "string" && JSON.stringify(valueOf(option, plain, declared.wrapped)) === json;
  return `${flag} ${shellWord(readsBack || typeof value === "string" ? (plain as string) : json)}`;
}

/** A message in the command's words. It leaves out each remedy that the command has no way to follow. */
export function explainWithFlags(message: Message, shape: Shape): string {
  const remedies = message.remedies?.filter(({ option }) => {
    const [name = ""] = option.split(/[.[]/);
    return Object.hasOwn(shape, name) && (name === "to" || name === "onRejected" || hasFlag(name, shape[name]!));
  });
  return explain({ ...message, remedies: remedies?.map(withOwnEffect) }, (remedy) =>
    asFlag(withoutImplied(remedy), shape),
  );
}

/** --rejects also goes on past the rows that it keeps. */
function withOwnEffect(remedy: Remedy): Remedy {
  return remedy.option === "onRejected" ? { ...remedy, effect: "sets such rows aside" } : remedy;
}

/** The command always allows a file to fail. */
function withoutImplied(remedy: Remedy): Remedy {
  const { option, value } = remedy;
  return option === "allow" && Array.isArray(value)
    ? { ...remedy, value: value.filter((code) => code !== "FILE_FAILED") }
    : remedy;
}
