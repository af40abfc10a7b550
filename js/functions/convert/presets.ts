// The functions that are `convert` or `read` for one kind of input and output. Each has its own options, some under
// other names, and a bundle that uses one leaves out the rest.
import type * as v from "valibot";
import type { Parsed } from "../../base/declare.js";
import { badOption } from "../../base/parse-options.js";
import type { Conversion } from "../../engine/conversion.js";
import type { FunctionDescriptor } from "../../engine/descriptor.js";
import { type Call, sequenceParts } from "../../engine/results.js";
import { Sequence } from "../../engine/sequence.js";
import type { Source } from "../../io/sources/source.js";
import { type ReadXmlOptions, type XmlToCsvOptions, type XmlToTablesOptions } from "../flatten/options.js";
import { readXmlOptions, xmlToCsvOptions, xmlToTablesOptions } from "../flatten/options.js";
import type { XmlObject } from "../flatten/types.js";
import type { MappingOptions } from "../generate/options.js";
import type { Table, TableSource } from "../table-source.js";
import { type ReadCsvOptions, readCsvOptions } from "../table/options.js";
import type { Exactly, RecordOf } from "../table/record-type.js";
import type { CsvRecord } from "../table/types.js";
import type { StandardSchema } from "../validate.js";
import { withTablesListed } from "./chosen-tables.js";
import { conversionBy, type Converter } from "./converter.js";
import { mappedPlan } from "./mapped-plan.js";
import { type CoreOptions, type Plan, remembered, tablesPlan } from "./plan.js";
import {
  csvToXmlOptions,
  writeCsvOptions,
  writeXlsxOptions,
  writeXmlOptions,
  xmlToXlsxOptions,
} from "./preset-options.js";
import type {
  CsvToXmlOptions,
  WriteCsvOptions,
  WriteXlsxOptions,
  WriteXmlOptions,
  XmlToXlsxOptions,
} from "./preset-options.js";
import { batchesOf, isFlat, jsonLinesOf } from "./records.js";
import { asTreePlan } from "./tree-plan.js";
import { type Layout, layoutOf, optionsByLayout, optionsOfOtherLayouts, refuseOptionsOfFields } from "./xml-layouts.js";

type Sources = Source | readonly Source[];

/** From a preset's name for an option to that of `convert`. */
type Renamed = Readonly<Record<string, string>>;

const DIALECT_IS_OUTPUT: Renamed = { delimiter: "outputDelimiter", lineEnding: "outputLineEnding" };
const ALL_IS_OUTPUT: Renamed = {
  ...DIALECT_IS_OUTPUT,
  decimalMark: "outputDecimalMark",
  dateFormat: "outputDateFormat",
};

/** The plan of `convert` for a preset's options, with those that it sets itself. */
async function planAs<Entries extends v.ObjectEntries>(
  call: Call<Entries>,
  table: TableSource | undefined,
  fixed: CoreOptions,
  renamed: Renamed = {},
): Promise<Plan> {
  const options = remembered(call.options, "convert", () => {
    const own = Object.entries(call.options).map(([name, value]): [string, unknown] => [renamed[name] ?? name, value]);
    return withTablesListed({ ...Object.fromEntries(own), ...fixed });
  });
  const publicNames = Object.fromEntries(Object.entries(renamed).map(([own, common]) => [common, own]));
  if (!table) return tablesPlan(options, { publicNames });
  const rows = tablesPlan((await table.open(call, options)) as CoreOptions, { publicNames });
  return call.inputs[0]?.holdsObjects ? asTreePlan(rows, call.inputs[0].format, call.given) : rows;
}

type XmlCall = Call<typeof csvToXmlOptions> | Call<typeof writeXmlOptions>;

/** A saved config, which has a `version`, may serve several layouts. */
async function refuseOtherLayouts({ run, options }: XmlCall, layout: Layout): Promise<void> {
  for (const subject of optionsOfOtherLayouts(layout)) {
    const value = (options as Record<string, unknown>)[subject];
    if (value === undefined) continue;
    const [other, declared] = Object.entries(optionsByLayout).find(([, own]) => subject in own)!;
    if (value === declared[subject]?.default) continue;
    const cause = "has no effect in this layout";
    const remedies = [{ option: "layout", value: other, effect: "uses it" }];
    if (options.version === undefined) throw badOption(subject, cause, remedies);
    await run.log({ level: "warning", code: "OPTION_UNUSED", subject, cause, remedies });
  }
}

async function planXml(call: XmlCall, table: TableSource | undefined): Promise<Plan> {
  const layout = layoutOf(call.options);
  await refuseOtherLayouts(call, layout);
  if (layout === "cells") refuseOptionsOfFields(call.options);
  if (layout === "cells" || layout === "records") {
    const fixed = { to: layout === "cells" ? "cells" : "xml", tables: undefined };
    return planAs(call as Call<typeof writeXmlOptions>, table, fixed, { columns: "outputColumns" });
  }
  if (call.options.documents === "all") return mappedPlan(call, call.options as MappingOptions, table);
  throw badOption("documents", 'must be "all" here, since the result is one document; generateXml gives several');
}

export const csvToXmlDescriptor: Converter<typeof csvToXmlOptions> = {
  name: "csvToXml",
  call: csvToXml,
  options: csvToXmlOptions,
  idleOptions: ({ layout = "cells" }) => optionsOfOtherLayouts(layout),
  reads: "csv",
  takesMany: true,
  result: "xml",
  plan: planXml,
  command: {
    summary: "Convert one or more CSV files to one XML document.",
    examples: [
      "products.csv -o products.xml",
      "products.csv --layout records --indent",
      "payments.csv --layout mapped --schemas payments.xsd --config mapping.json",
    ],
  },
};

export const writeXmlDescriptor: Converter<typeof writeXmlOptions> = {
  name: "writeXml",
  call: writeXml,
  options: writeXmlOptions,
  idleOptions: (options) => optionsOfOtherLayouts(layoutOf(options)),
  reads: "csv",
  takesObjects: true,
  result: "xml",
  plan: planXml,
  command: {
    summary: "Write one table as XML: an element for each row, or the shape of a mapping.",
    examples: ["products.xlsx --root-name catalog --record-name product --indent"],
  },
};

export const writeCsvDescriptor: Converter<typeof writeCsvOptions> = {
  name: "writeCsv",
  call: writeCsv,
  options: writeCsvOptions,
  reads: "csv",
  takesObjects: true,
  result: "csv",
  plan(call, table) {
    const { options } = call;
    const fixed = {
      to: "csv",
      includeHeadings: options.includeHeadings ?? (options.fields ? true : undefined),
      outputDecimalMark: options.outputDecimalMark ?? options.decimalMark,
      outputDateFormat: options.outputDateFormat ?? options.dateFormat,
    };
    return planAs(call, table, fixed, {
      ...DIALECT_IS_OUTPUT,
      inputDelimiter: "delimiter",
      inputLineEnding: "lineEnding",
    });
  },
  command: {
    summary: "Write a workbook's sheet or another CSV file as CSV, with chosen columns and rows.",
    examples: [
      "members.xlsx -o members.csv --bom",
      "export.csv --delimiter ';' --types detect --output-decimal-mark ,",
      `orders.csv --filter '[Total] > 100' -o large.csv`,
    ],
  },
};

export const writeXlsxDescriptor: Converter<typeof writeXlsxOptions> = {
  name: "writeXlsx",
  call: writeXlsx,
  options: writeXlsxOptions,
  reads: "csv",
  takesObjects: true,
  result: "xlsx",
  plan: (call, table) => planAs(call, table, { to: "xlsx" }),
  command: {
    summary: "Write a CSV file or another workbook's sheet as an Excel workbook.",
    examples: [
      "orders.csv --types detect -o orders.xlsx",
      `members.csv --overrides '{"Fee":{"type":"decimal"}}' --sheet-name Members -o members.xlsx`,
    ],
  },
};

export const xmlToCsvDescriptor: Converter<typeof xmlToCsvOptions> = {
  name: "xmlToCsv",
  call: xmlToCsv,
  options: xmlToCsvOptions,
  reads: "xml",
  takesMany: true,
  result: "csv",
  plan: (call) => planAs(call, undefined, { to: "csv" }, ALL_IS_OUTPUT),
  command: {
    summary: "Convert the records of XML documents to one CSV file.",
    examples: [
      "catalogue.xml -o catalogue.csv --bom",
      "orders.xml --node-path //order --explode lines/line",
      "statements/ --node-path //Ntry --include-input-file -o year.csv",
      "rates.xml --node-path //rate --columns ../@date,@currency,.",
    ],
  },
};

export const xmlToXlsxDescriptor: Converter<typeof xmlToXlsxOptions> = {
  name: "xmlToXlsx",
  call: xmlToXlsx,
  options: xmlToXlsxOptions,
  reads: "xml",
  takesMany: true,
  result: "xlsx",
  plan: (call) => planAs(call, undefined, { to: "xlsx", mayTakeRelated: !isFlat(call.options) }),
  command: {
    summary: "Convert the records of XML documents to one sheet of an Excel workbook.",
    examples: ["catalogue.xml --types detect -o catalogue.xlsx", "invoices.zip --include-input-file -o invoices.xlsx"],
  },
};

export const xmlToTablesDescriptor: Converter<typeof xmlToTablesOptions> = {
  name: "xmlToTables",
  call: xmlToTables,
  options: xmlToTablesOptions,
  reads: "xml",
  takesMany: true,
  result: "zip",
  chosenType: ({ format }) => format,
  plan(call) {
    const { format, tables = "all" } = call.options;
    const output = format === "xlsx" ? { to: "xlsx" } : { to: "csv", container: "zip" };
    return planAs(call, undefined, { ...output, tables, takesSeveral: true }, ALL_IS_OUTPUT);
  },
  command: {
    summary: "Convert XML documents to related tables, in a folder, a zip or a workbook.",
    examples: ["orders.xml -o tables", "invoices/ -o invoices.xlsx", "orders.xml --config tables.json -o orders.zip"],
  },
};

export const readCsvDescriptor: FunctionDescriptor<typeof readCsvOptions> = {
  name: "readCsv",
  call: readCsv,
  options: readCsvOptions,
  reads: "csv",
  result: "sequence",
  command: {
    summary: "Read a CSV file as records, and print them as JSON Lines.",
    examples: [
      "orders.csv --types detect",
      "orders.csv --config definition.json --rejects rejects.csv -o orders.jsonl",
      `invoices.txt --hierarchy '{ "style": "ordered", "recordTypeField": 1 }'`,
    ],
  },
};

export const readXmlDescriptor: FunctionDescriptor<typeof readXmlOptions> = {
  name: "readXml",
  call: readXml,
  options: readXmlOptions,
  reads: "xml",
  takesMany: true,
  result: "sequence",
  command: {
    summary: "Read the records of XML documents as objects, and print them as JSON Lines.",
    examples: ["orders.xml --node-path //order", "feed.xml --columns @id,name,price --types detect -o feed.jsonl"],
  },
};

/** CSV as one XML document. An array of sources gives one document of them all. */
export function csvToXml(source: Sources, options?: CsvToXmlOptions): Conversion {
  return conversionBy(csvToXmlDescriptor, source, options);
}

/** Objects, a workbook's sheet or a CSV file as one XML document. */
export function writeXml(table: Table, options?: WriteXmlOptions): Conversion {
  return conversionBy(writeXmlDescriptor, table, options);
}

/** Objects, a workbook's sheet or another CSV file as CSV. */
export function writeCsv(table: Table, options?: WriteCsvOptions): Conversion {
  return conversionBy(writeCsvDescriptor, table, options);
}

/** Objects, a CSV file or another workbook's sheet as a workbook. Text stays text, and typed values get their types. */
export function writeXlsx(table: Table, options?: WriteXlsxOptions): Conversion {
  return conversionBy(writeXlsxDescriptor, table, options);
}

/** The records of XML documents as one CSV file. With `nodePath` and `columns` they are read once, else twice. */
export function xmlToCsv(source: Sources, options?: XmlToCsvOptions): Conversion {
  return conversionBy(xmlToCsvDescriptor, source, options);
}

/** The table of `xmlToCsv` as a workbook. Text stays text, and typed values get their types. */
export function xmlToXlsx(source: Sources, options?: XmlToXlsxOptions): Conversion {
  return conversionBy(xmlToXlsxDescriptor, source, options);
}

/** Every value of XML documents, in tables that `_id` and `_parent` relate, or in those of `tables`. */
export function xmlToTables(source: Sources, options?: XmlToTablesOptions): Conversion {
  return conversionBy(xmlToTablesDescriptor, source, options);
}

/** A CSV file's rows, as `validate` gives them. */
export function readCsv<Output>(
  source: Source,
  given: Omit<ReadCsvOptions, "validate"> & { validate: StandardSchema<Output> },
): Sequence<Output>;
/** A CSV file's rows as objects, with a property for each of `fields`. */
export function readCsv<const Options extends ReadCsvOptions & Required<Pick<ReadCsvOptions, "fields">>>(
  source: Source,
  given: Exactly<Options, ReadCsvOptions>,
): Sequence<RecordOf<Options>>;
/** A CSV file's rows as objects. `Item` is the caller's word for their shape, and is not checked. */
export function readCsv<Item = CsvRecord>(source: Source, given?: ReadCsvOptions): Sequence<Item>;
export function readCsv(source: Source, given?: ReadCsvOptions): Sequence<unknown> {
  return new Sequence(
    sequenceParts(readCsvDescriptor, source, given, {
      batches: (call) => batchesOf(call, call.options),
      jsonLines: (call) => jsonLinesOf(call, call.options),
    }),
  );
}

function xmlReading(options: Parsed<typeof readXmlOptions>): { isNested: boolean } {
  if (options.arrays && isFlat(options)) throw badOption("arrays", "is for nested objects, and these are flat");
  return { isNested: !isFlat(options) };
}

/** The records of XML documents, as `validate` gives them. */
export function readXml<Output>(
  source: Sources,
  options: Omit<ReadXmlOptions, "validate"> & { validate: StandardSchema<Output> },
): Sequence<Output>;
/** The records as nested objects or, with `columns`, flat ones. `Item` is the caller's word, and is not checked. */
export function readXml<Item = XmlObject>(source: Sources, options?: ReadXmlOptions): Sequence<Item>;
export function readXml(source: Sources, options?: ReadXmlOptions): Sequence<unknown> {
  return new Sequence(
    sequenceParts(readXmlDescriptor, source, options, {
      batches: (call) => batchesOf(call, call.options, xmlReading(call.options)),
      jsonLines: (call) => jsonLinesOf(call, call.options, xmlReading(call.options)),
    }),
  );
}
