import type { Parsed } from "../../base/declare.js";
import { mergeOptions } from "../../base/merge-options.js";
import { badOption, parseOptions } from "../../base/parse-options.js";
import type { Conversion } from "../../engine/conversion.js";
import type { FileType } from "../../engine/descriptor.js";
import { type Call, withConfig } from "../../engine/results.js";
import type { Source } from "../../io/sources/source.js";
import { xmlToTablesOptions } from "../flatten/options.js";
import { type MappingOptions, mappingOptions } from "../generate/options.js";
import type { Table, TableSource } from "../table-source.js";
import { withTablesListed } from "./chosen-tables.js";
import { conversionBy, type Converter } from "./converter.js";
import { mappedPlan } from "./mapped-plan.js";
import { commonFormat, openInputs } from "./opened-inputs.js";
import { type ConvertOptions, convertOptions, recordsWritingOptions } from "./options.js";
import { type CoreOptions, type Plan, remembered, tablesPlan } from "./plan.js";
import { isFlat } from "./records.js";
import type { StoredMapping } from "./stored-mapping.js";
import { asTreePlan } from "./tree-plan.js";
import { isTree, refuseOptionsOfOtherInputs, refuseOptionsOfOtherOutputs } from "./unusable-options.js";
import { layoutOf } from "./xml-layouts.js";

type Options = Parsed<typeof convertOptions>;
type ConvertCall = Call<typeof convertOptions>;

/** The format or, for XML, the layout. A recipe that writes XML has set `layout`. */
function outputOf(options: ConvertOptions): string {
  const layout = layoutOf({ ...options, recipe: undefined } as ConvertOptions);
  const output = layout === "schema" ? "mapped" : layout;
  return options.to === "xml" || (options.to === undefined && output === "mapped") ? output : (options.to ?? "csv");
}

/** It is told before any recipe or input is read. */
function fileTypeOf(given: ConvertOptions): FileType {
  const options: ConvertOptions = withConfig(given);
  const { container, tables, documents = "all", recipe } = options;
  const mayBeMapped = recipe !== undefined || outputOf(options) === "mapped";
  const { to = mayBeMapped ? "xml" : "csv" } = options;
  const isMapped = to === "xml" && mayBeMapped;
  const isSeveral = isMapped ? documents !== "all" : tables !== undefined;
  return to !== "xlsx" && (container === "zip" || isSeveral) ? "zip" : to;
}

async function planMapped(call: ConvertCall, table: TableSource | undefined, stored?: StoredMapping): Promise<Plan> {
  const { run, given } = call;
  const options = stored ? parseOptions(convertOptions, mergeOptions(stored.options, withConfig(given))) : call.options;
  if (options.select) throw badOption("select", "has no effect on a mapping, whose links pick the columns");
  const { tables } = parseOptions({ tables: mappingOptions.tables }, { tables: options.tables });
  const plan = await mappedPlan(call, { ...options, tables } as MappingOptions, table, stored);
  const main = stored?.main ?? call.inputs[0]!;
  const format = await main.identify(run);
  // The entries of a zip are not known yet, and further tables may have other formats.
  if (format !== "zip" && !tables && call.inputs.length === 1)
    refuseOptionsOfOtherInputs({ ...given }, convertOptions, [format], "mapped");
  const container = fileTypeOf(given) === "zip" ? "zip" : undefined;
  const decimalMark = plan.options.decimalMark ?? (isTree(format) && !plan.options.appended ? "." : undefined);
  const takesSeveral = plan.options.takesSeveral === true || container !== undefined;
  return { ...plan, options: { ...plan.options, container, decimalMark, takesSeveral } };
}

function forCore(options: Options, output: string, container: "zip" | undefined): CoreOptions {
  const isChosen = typeof options.tables === "object";
  const { tables } = isChosen
    ? parseOptions({ tables: xmlToTablesOptions.tables }, { tables: options.tables })
    : options;
  return withTablesListed({
    ...options,
    config: undefined,
    to: { tsv: "csv", records: "xml" }[output] ?? output,
    extension: options.to,
    container,
    tables,
    takesSeveral: output === "xlsx" || container !== undefined || tables !== undefined,
    mayTakeRelated: tables === undefined && (output === "xlsx" || container !== undefined) && !isFlat(options),
    mayBeMixed: true,
    outputDelimiter: options.outputDelimiter ?? (output === "tsv" ? "\t" : ","),
    includeHeadings: options.includeHeadings ?? (options.fields ? true : undefined),
  });
}

function refuseContradictions(
  { container, bom, outputEncoding, includeMapping, tables }: Options,
  output: string,
): void {
  if (container && output === "xlsx")
    throw badOption("container", "is not for a workbook, which holds all tables itself");
  if (tables && output === "cells") throw badOption("tables", "has no effect in the cells layout");
  if (bom && outputEncoding !== undefined && !/^(utf|ucs|unicode)/i.test(outputEncoding))
    throw badOption("bom", `is only for Unicode, not ${outputEncoding}`);
  if (!includeMapping) return;
  if (tables === undefined)
    throw badOption("includeMapping", "is for related tables", [
      { option: "tables", value: "all", effect: "gives them" },
    ]);
  if (!["csv", "tsv", "xlsx"].includes(output) || outputEncoding !== undefined)
    throw badOption("includeMapping", "needs tables in a workbook, or as CSV or TSV in UTF-8");
}

/** In CSV and XML every value is text, unless an option gives it a type. */
function refuseFormatsOfText({ types, fields, overrides, computed, tables }: Options, given: ConvertOptions): void {
  if (types === "detect" || fields || overrides || computed || typeof tables === "object") return;
  const name = (["outputDecimalMark", "outputDateFormat"] as const).find((each) => given[each] !== undefined);
  if (!name) return;
  throw badOption(name, "has no effect while every value is text", [
    { option: "types", value: "detect", effect: "finds numbers and dates" },
  ]);
}

/** The core has one name for an option that both sides have. */
function publicNamesOf({ columns, dateFormat, outputDateFormat }: Options, output: string): Record<string, string> {
  return {
    ...(output === "records" && !columns && { columns: "outputColumns" }),
    ...(outputDateFormat && !dateFormat && { dateFormat: "outputDateFormat" }),
  };
}

/** Only if nothing that the caller says gives the XML a shape, or picks one of the tables. */
async function storedMappingFor(call: ConvertCall, table: TableSource | undefined): Promise<StoredMapping | undefined> {
  const given = withConfig(call.given);
  const choices = ["layout", "sheet", "entry", "select", "tables", ...Object.keys(recordsWritingOptions)];
  if (choices.some((name) => name !== "namespaces" && given[name] !== undefined)) return undefined;
  await table?.open(call, { ...call.options, to: "xml" });
  return (await import("./stored-mapping.js")).findStoredMapping(call.run, call.inputs);
}

async function plan(call: ConvertCall, table: TableSource | undefined): Promise<Plan> {
  const { options, given } = call;
  const output = outputOf(options);
  if (options.to === undefined && options.recipe !== undefined && output !== "mapped")
    throw badOption("to", `must be given for the recipe ${options.recipe}`, [
      { option: "to", value: "csv", effect: "writes its rows" },
    ]);
  if (options.recipe !== undefined && options.layout === "mapped" && output !== "mapped")
    throw badOption("recipe", `is ${options.recipe}, which writes XML`, [
      { option: "to", value: "xml", effect: "uses it" },
    ]);
  const stored = output === "records" && options.recipe === undefined ? await storedMappingFor(call, table) : undefined;
  refuseOptionsOfOtherOutputs({ ...given }, stored ? "mapped" : output);
  if (stored || output === "mapped") return planMapped(call, table, stored);
  refuseContradictions(options, output);

  const container = fileTypeOf(given) === "zip" ? "zip" : undefined;
  let core = remembered(options, "convert", () => forCore(options, output, container));
  if (table) core = (await table.open(call, core)) as CoreOptions;
  const inputs = await openInputs(call, convertOptions, given, output);
  const isTable = inputs.format !== undefined && !isTree(inputs.format) && !options.reconcile;
  if (typeof options.tables === "object" && isTable)
    throw badOption("tables", "chooses the tables of an XML or JSON document, or the further tables of a mapping");
  if (inputs.format === "csv" || inputs.format === "xml") refuseFormatsOfText(options, given);
  const rows = tablesPlan(core, { ...inputs.changes, publicNames: publicNamesOf(options, output) });
  const mayBeTree = ["json", "jsonl", "records"].includes(output);
  return mayBeTree ? asTreePlan(rows, await commonFormat(call, inputs), given) : rows;
}

export const convertDescriptor: Converter<typeof convertOptions> = {
  name: "convert",
  call: convert,
  options: convertOptions,
  reads: "any",
  takesMany: true,
  takesObjects: true,
  result: "xml",
  chosenType: fileTypeOf,
  plan,
};

/** Converts files of any format, or objects, to the format `to`. Several inputs are appended by column name. */
export function convert(
  sources: Table | readonly (Source | readonly object[])[],
  options?: ConvertOptions,
): Conversion {
  return conversionBy(convertDescriptor, sources, options);
}
