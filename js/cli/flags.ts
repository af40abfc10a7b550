// Flags from the declarations of options, and options from the flags' text.
import { type Command as Parser, InvalidArgumentError, Option } from "commander";
import * as v from "valibot";
import type { Shape } from "../base/declare.js";
import { asCode, type Remedy } from "../base/errors.js";

type Declared = Shape[string];

/** On the command these are paths, and one may be given several times. */
export const FILE_OPTIONS = ["schemas", "dtd", "sample"];
/** The command has other means for these. */
const WITHOUT_FLAG = new Set(["signal", "version", "fileName", "validate"]);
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

/** A flag's text is JSON where the option takes that JSON, and else the text itself. */
function valueOf(text: string, schema: v.GenericSchema): unknown {
  try {
    const value: unknown = JSON.parse(text);
    if (typeof value !== "string" && (v.is(schema, value) || !v.is(schema, text))) return value;
  } catch {
    // Plain text, then.
  }
  // --strict takes codes with commas between them. No file's name looks like that.
  const codes = text.split(",");
  return /^[A-Z]+_[A-Z_,]+$/.test(text) && !v.is(schema, text) ? codes : text;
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

function placeholder(name: string, { wrapped }: Declared): string {
  if (FILE_OPTIONS.includes(name)) return "file";
  if (name === "params") return "name=value";
  if (wrapped.type === "picklist") return (wrapped as v.PicklistSchema<string[], undefined>).options.join("|");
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
export function flagUsage(name: string, declared: Declared): string {
  if (declared.wrapped.type === "boolean") return flagName(name);
  const value = placeholder(name, declared);
  return `${flagName(name)} ${takesOptionalValue(declared) ? `[${value}]` : `<${value}>`}`;
}

export function addFlags(parser: Parser, shape: Shape, groupOf: (name: string, declared: object) => string): void {
  for (const [name, declared] of Object.entries(shape)) {
    if (!hasFlag(name, declared)) continue;
    const flag = flagName(name);
    const help = `${declared.help}${declared.default ? ` (default: ${JSON.stringify(declared.default)})` : ""}`;
    const add = (option: Option): unknown => parser.addOption(option.helpGroup(groupOf(name, declared)));
    if (declared.wrapped.type === "boolean") {
      add(new Option(flag, help));
      add(new Option(flag.replace("--", "--no-"), `Turns ${flag} off.`).hideHelp(declared.default !== true));
      continue;
    }
    const option = new Option(flagUsage(name, declared), help);
    // commander turns a parser's null into "", so values travel in a box.
    add(
      option.argParser((text, earlier: unknown[] | undefined) => {
        if (name === "params") return [withParam(earlier?.[0] as object | undefined, text)];
        return name === "schemas" ? [[...((earlier?.[0] ?? []) as string[]), text]] : [valueOf(text, declared.wrapped)];
      }),
    );
  }
}

/** The options among what commander parsed. */
export function optionsFromFlags(parsed: Record<string, unknown>, shape: Shape): Record<string, unknown> {
  const all = Object.keys(shape).map((name) => [name, parsed[OWN_NAMES[name] ?? name]] as const);
  const given = all.filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.map(([name, value]) => [name, Array.isArray(value) ? value[0] : value]));
}

/** Keeps `--indent orders.csv` from taking the file as its value. */
export function guardOptionalValues(args: string[], shapes: Shape[]): string[] {
  const switches = shapes.flatMap((shape) => Object.entries(shape)).filter(([, each]) => takesOptionalValue(each));
  return args.map((arg, at) => {
    const schema = switches.find(([name]) => flagName(name) === arg)?.[1].wrapped;
    return schema && !v.is(schema, valueOf(args[at + 1] ?? "", schema)) ? `${arg}=true` : arg;
  });
}

function shellWord(text: string): string {
  return /^[\w./:,=@+-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`).replaceAll("\t", "\\t")}'`;
}

/** An option as it is typed in a shell. One that has no flag is spelled as in a config. */
export function asFlag(remedy: Remedy, shape: Shape): string {
  const { option, value } = remedy;
  const declared = Object.hasOwn(shape, option) ? shape[option] : undefined;
  if (!declared || !hasFlag(option, declared)) return asCode(remedy);
  const flag = flagName(option);
  if (value === undefined || value === true) return flag;
  if (option === "params") {
    return Object.entries(value as Record<string, string>)
      .map((pair) => `${flag} ${shellWord(pair.join("="))}`)
      .join(" ");
  }
  if (declared.wrapped.type === "boolean") return flag.replace("--", "--no-");
  return `${flag} ${shellWord(typeof value === "string" ? value : JSON.stringify(value))}`;
}
