// What to say to someone who guesses a command or a flag, often by the habits of another tool.
import { existsSync } from "node:fs";
import { nearest } from "../base/declare.js";
import { OUTPUT_FORMATS } from "./output-format.js";

function byWord(hints: Record<string, string>): Map<string, string> {
  return new Map(Object.entries(hints).flatMap(([words, hint]) => words.split(" ").map((word) => [word, hint])));
}

const COMMANDS = byWord({
  "transform export import translate flatten parse read write load dump format fmt": "convert IN -o OUT.csv",
  "merge concat cat stack append combine union": "convert A B -o OUT.csv",
  "select cut columns pick": "convert IN --select NAME,NAME",
  "filter grep where query": "convert IN --filter '[Total] > 100'",
  "tables normalize": "convert IN --tables all -o OUT.xlsx",
  "generate generate-documents": "generate-xml IN --config MAPPING.json -o FOLDER",
  "head preview show view print info describe stats schema sheets headers detect sniff analyze": "inspect IN",
  "check verify lint xsd validate-xml": "validate IN.xml --schemas SCHEMA.xsd",
  "inspect-csv inspect-xml inspect-xsd": "inspect IN",
  "repair fix": "convert IN.xml --repair -o OUT.csv",
  split: "split-xml IN.xml --node-path //NAME",
  version: "--version",
});

const FORMAT = "(csv|tsv|xlsx|xls|excel|ods|html|jsonl|ndjson|json|xml)";
const EXTENSIONS: Record<string, string> = { excel: "xlsx", ndjson: "jsonl" };
/** Such as xlsx-to-csv, json2csv, csvToJson, to-json, write-json, in2csv and read-xlsx. */
const CONVERSIONS = [
  new RegExp(`^(?:${FORMAT}|write|in)?[-_]?(?:to|2|as)?[-_]?${FORMAT}$`),
  new RegExp(`^(?:read|from|parse)[-_]?${FORMAT}$`),
];

function conversionFor(word: string): string | undefined {
  const match = CONVERSIONS.map((pattern) => pattern.exec(word)).find(Boolean);
  if (!match) return undefined;
  const [from, to = "csv"] = match.slice(1).map((name) => name && (EXTENSIONS[name] ?? name));
  const output = (OUTPUT_FORMATS as readonly string[]).includes(to) ? to : "xlsx";
  return `convert IN${from ? `.${from}` : ""} -o OUT.${output}`;
}

/** Nothing if the word may be an input, as in `rowtree orders.xml -o orders.csv`. */
export function commandHint(word: string, commands: string[]): string | undefined {
  if (!/^[\w-]+$/.test(word) || word.startsWith("-") || existsSync(word)) return undefined;
  const hint = COMMANDS.get(word.toLowerCase()) ?? conversionFor(word.toLowerCase()) ?? nearest(word, commands);
  return hint ? `use \`rowtree ${hint}\`` : "it is no file either, and `rowtree --help` lists the commands";
}

/** Each hint begins with the flag that it is about. Where there are several, the first that the command has is given. */
const FLAGS = byWord({
  "--sep --separator --delim --fs --ifs --field-separator --input-delimiter --in-delimiter -d -s": "--delimiter ';'",
  "--tab --tabs -t": "--delimiter tab",
  "--ofs --out-delimiter --out-sep --output-sep --output-separator --output-delimiter -D":
    "--output-delimiter ';'|--delimiter ';'",
  "--out --outfile --out-file --output-file --dest --save --out-dir --output-dir --outdir -O": "--output FILE",
  "--format --output-format --out-format --type --as -f": "--to FORMAT, or --input-format for the input|--json",
  "--in-format --from-format --input-type": "--input-format FORMAT",
  ...Object.fromEntries(["csv", "tsv", "xlsx", "json", "jsonl", "xml"].map((to) => [`--${to} --o${to}`, `--to ${to}`])),
  "--excel": "--to xlsx",
  "--ndjson --lines --json-lines": "--to jsonl",
  "--pretty --pretty-print --prettify": "--indent",
  "--charset --enc --input-encoding --codepage -e": "--encoding windows-1252",
  "--out-encoding --output-charset": "--output-encoding windows-1252",
  "--no-header --no-headers --noheader --headerless --no-header-row -H": "--header-rows 0",
  "--skip --skip-rows --skiprows --skip-lines --header-row --header-line": "--heading-line N",
  "--skip-footer --skipfooter": "--footer-rows N",
  "--limit --head --nrows --max-rows -n": "--data-end-line N",
  "--worksheet --sheets --sheet-index --tab-name --sheet-name": "--sheet NAME",
  "--all-sheets": "--sheet all",
  "--cols --usecols --only --keep --pick --cut --column -c": "--select NAME,NAME|--columns NAME,NAME",
  "--exclude --drop --omit": `--overrides '{"NAME":{"import":false}}'`,
  "--rename": `--overrides '{"OLD":{"name":"NEW"}}'`,
  "--where --query --grep": "--filter '[Total] > 100'",
  "--xpath --path --record --record-path --records --node --element --row-path": "--node-path //NAME",
  "--row-tag --row-name --item --item-name --record-tag": "--record-name NAME",
  "--root-tag --root-element": "--root-name NAME",
  "--infer --infer-types --detect-types --auto-types --dynamic-typing --typed --cast": "--types detect",
  "--decimal --decimal-separator": "--decimal-mark ,",
  "--na --na-values --null --nulls": "--null-values NA,NULL",
  "--quote-char --quotechar": "--quote CHARACTER",
  "--schema --xsd": "--schemas FILE.xsd",
  "--schematron --sch": "--rules FILE.sch",
  "--mapping --map --options --settings --definition": "--config FILE.json",
  "--save-config": "--save-definition FILE.json",
  "--template --preset": "--recipe NAME",
  "--quiet --silent -q": "--log-level error",
  "--verbose --debug -v": "--log-level debug",
  "--skip-errors --ignore-errors --skip-bad-lines --lenient": "--rejects FILE.csv",
  "--force --yes": "--allow CODE, with the code from the error",
  "--gzip --compress -z": "--output FILE.gz",
  "--utf8-bom --with-bom": "--bom",
  "--eol --newline --crlf": "--output-line-ending lf|--line-ending lf",
});

const WITHOUT_FLAG = byWord({
  "--input --in --file --infile --source --url -i": "name the input without a flag",
  "--overwrite": "an existing output is replaced",
  "--recursive -r": "a folder is read with its subfolders",
  "--stdin": "- names standard input",
  "--stdout": "without -o, the result goes to standard output",
});

/** For a flag that the command lacks. `has` tells its flags, and `convertHas` those of `rowtree convert`. */
export function flagHint(
  flag: string,
  has: (flag: string) => boolean,
  convertHas: (flag: string) => boolean,
): string | undefined {
  const hints = FLAGS.get(flag)?.split("|") ?? [];
  const flagOf = (hint: string): string => hint.split(" ")[0]!;
  const own = hints.find((hint) => has(flagOf(hint)));
  if (own) return `use ${own}`;
  const other = [flag, ...hints].find((hint) => convertHas(flagOf(hint)));
  return other ? `\`rowtree convert\` has ${other}` : WITHOUT_FLAG.get(flag);
}
