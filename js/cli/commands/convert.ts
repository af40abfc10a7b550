// The command to which the others for converting are presets.
import type { Shape } from "../../base/declare.js";
import { optionError } from "../../base/parse-options.js";
import { isNamed } from "../../base/recipes/index.js";
import { Run } from "../../engine/run.js";
import { convertDescriptor } from "../../functions/convert/convert.js";
import { convert, listRecipes, type Recipe, toZip } from "../../index.js";
import { Input } from "../../io/input/input.js";
import type { Call, Command } from "../command.js";
import { OUTPUT_FORMATS } from "../output-format.js";
import { saveConfigFlag, saveMapping, saveRoundTripConfig, withRepeatableSource } from "./save-config.js";

type Options = Record<string, unknown>;

async function recipeOf({ options }: Call): Promise<Recipe | undefined> {
  const { recipe } = options as Options;
  return recipe === undefined ? undefined : (await listRecipes()).find((each) => isNamed(each, recipe));
}

/** Whether the options ask for several tables, or for several documents. */
function givesSeveral({ options, target }: Call, recipe: Recipe | undefined): boolean {
  const all: Options = { ...recipe?.options, ...options };
  if (all.documents !== undefined) return all.documents !== "all";
  const areOutputs = target.format !== "xml" || all.tables === "all" || recipe?.direction === "fromXml";
  return all.tables !== undefined && all.links === undefined && areOutputs;
}

/** What the config holds goes as `config`, since it may serve the other way too. */
function optionsFor({ options, configNames }: Call): Options {
  const entries = Object.entries(options);
  const config = entries.filter(([name]) => configNames.includes(name));
  const typed = Object.fromEntries(entries.filter(([name]) => !configNames.includes(name)));
  return config.length > 0 ? { ...typed, config: Object.fromEntries(config) } : typed;
}

/** A config that serves both ways goes the one that fits the input. */
async function withDirection(given: Call): Promise<Call> {
  if (given.target.format || !("nodePath" in given.options && "links" in given.options)) return given;
  const call = await withRepeatableSource(given);
  const input = new Input(call.sources[0], "any");
  const format = await input.identify(new Run(call.options)).finally(() => input.close());
  return { ...call, target: { ...call.target, format: format === "xml" ? "csv" : "xml" } };
}

export async function runConvert(typed: Call): Promise<void> {
  const given = await withDirection(typed);
  const recipe = await recipeOf(given);
  const isSeveral = givesSeveral(given, recipe);
  const call = isSeveral ? given : await saveRoundTripConfig(given);
  const { sources, target, output } = call;
  const isFolder = target.kind === "folder" || (target.kind === "unknown" && isSeveral);
  const { container } = call.options as Options;
  if (isSeveral && !isFolder && target.kind !== "zip" && target.format !== "xlsx" && container === undefined)
    throw optionError("the result is several files; -o takes a folder or a .zip for them, or an .xlsx for tables");
  const to = target.format ?? (recipe && (recipe.direction === "toXml" ? "xml" : "csv"));
  const options = {
    ...optionsFor(call),
    ...(to && { to }),
    ...((target.kind === "zip" || isFolder) && to !== "xlsx" && { container: "zip" }),
  };
  const conversion = convert(sources.length > 1 ? sources : sources[0], options as never);
  await (isFolder
    ? call.writeFolder(conversion, output!)
    : call.write(target.kind === "zip" && to === "xlsx" ? toZip([conversion]) : conversion));
  call.track(conversion.report);
  if (isSeveral) await saveMapping(call, conversion);
}

export const convertCommand: Command = {
  name: "convert",
  summary: "Convert CSV, Excel, XML or JSON to any of these. Several inputs become one table.",
  options: convertDescriptor.options as Shape,
  inputs: "many",
  reads: "any",
  writes: OUTPUT_FORMATS,
  flags: [saveConfigFlag],
  examples: [
    "orders.xml -o orders.xlsx",
    "export.json --select id,name,price -o export.csv",
    "months/ --include-input-file -o year.csv.gz",
    "members.xlsx --types detect --to jsonl",
    "catalog.xml --tables all --include-mapping -o catalog.xlsx",
    "payments.xlsx --schemas payments.xsd --config mapping.json -o payments.xml",
  ],
  run: runConvert,
};
