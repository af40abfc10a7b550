import { inspectXmlOptions } from "../../functions/flatten/options.js";
import { inspectCsv, type InspectCsvOptions, inspectXml, inspectXsd } from "../../index.js";
import { option, type Shape } from "../../base/declare.js";
import { badOption, optionError } from "../../base/parse-options.js";
import { adaptSource } from "../../io/adapt.js";
import { inspectCsvOptions } from "../../functions/table/options.js";
import { inspectXsdOptions } from "../../functions/xsd/inspect-xsd.js";
import type { Call, Command } from "../command.js";
import { asJson } from "../json.js";
import { fromSchemaFiles } from "../../node.js";
import { renderCsvInspection } from "./inspect-csv.js";
import { renderXmlInspection } from "./inspect-xml.js";
import { saveXmlDefinition } from "./xml-definition.js";
import { renderXsdInspection } from "./inspect-xsd.js";

interface Inspector {
  options: Shape;
  /** Gives the result as data and as text. */
  inspect(call: Call, options: object): Promise<[object, string]>;
}

const XML_NAME = /\.(xml|rss|atom|gpx|kml|svg|xhtml|xlf|xliff|wsdl)(\.gz)?$/i;

const inspectors: Record<string, Inspector> = {
  csv: {
    options: inspectCsvOptions,
    async inspect({ sources, flags, createFile }, options: InspectCsvOptions) {
      const file = typeof flags.saveDefinition === "string" ? createFile(flags.saveDefinition) : undefined;
      const inspection = await inspectCsv(sources[0], options);
      file?.write([...asJson(inspection.definition)].join(""));
      const wasStored = Boolean(options.fields ?? options.hierarchy?.recordTypes);
      return [inspection, renderCsvInspection(inspection, wasStored)];
    },
  },
  xml: {
    options: inspectXmlOptions,
    async inspect(call, options) {
      const inspection = await (call.flags.saveDefinition === undefined
        ? inspectXml(call.sources[0], options)
        : saveXmlDefinition(call, options));
      return [inspection, renderXmlInspection(inspection)];
    },
  },
  xsd: {
    options: inspectXsdOptions,
    async inspect({ sources }, options) {
      const { path, name = "schema.xsd" } = adaptSource(sources[0]);
      const inspection = await inspectXsd(path ? fromSchemaFiles(path) : { [name]: sources[0] }, options);
      return [inspection, renderXsdInspection(inspection)];
    },
  },
};

function formatOf({ flags, sources, options }: Call): string {
  if (typeof flags.format === "string") return flags.format;
  const { name = "" } = adaptSource(sources[0]);
  if (/\.xsd$/i.test(name)) return "xsd";
  return XML_NAME.test((options as InspectCsvOptions).entry ?? name) ? "xml" : "csv";
}

async function run(call: Call): Promise<void> {
  const format = formatOf(call);
  if (!Object.hasOwn(inspectors, format)) throw optionError(`--format must be csv, xml or xsd, not ${format}`);
  if (format === "xsd" && call.flags.saveDefinition !== undefined)
    throw optionError("--save-definition is for CSV and XML");
  const inspector = inspectors[format]!;
  // The frame offers the callbacks that any of the three takes.
  const given = Object.entries(call.options).filter(
    ([name, value]) => name in inspector.options || typeof value !== "function",
  );
  const foreign = given.find(([name]) => name in inspectCommand.options && !(name in inspector.options));
  if (foreign)
    throw badOption(foreign[0], `does not apply to ${format.toUpperCase()}; --format says what the input is`);
  const [data, text] = await inspector.inspect(call, Object.fromEntries(given));
  await call.write(call.flags.json ? asJson(data) : text);
}

const { schemas: _schemas, mainSchema: _mainSchema, ...schemaFlags } = inspectXsdOptions;

export const inspectCommand: Command = {
  name: "inspect",
  summary: "Show the fields of a CSV file or a sheet, the records of an XML document or the items of an XSD schema.",
  options: {
    ...schemaFlags,
    ...inspectXmlOptions,
    ...inspectCsvOptions,
    previewRows: option(inspectCsvOptions.previewRows.wrapped, "How many rows the preview of --json has."),
  },
  inputs: "one",
  flags: [
    { usage: "--format <csv|xml|xsd>", help: "What the input is. By default as its extension says, else CSV." },
    { usage: "--json", help: "Print the result as JSON." },
    { usage: "--save-definition <file>", help: "Save a CSV or XML file's definition, to use as --config." },
  ],
  examples: [
    "orders.csv --types detect --save-definition orders.json",
    "next-month.csv --config orders.json",
    "catalog.xml",
    "payments.xsd --depth 3",
  ],
  run,
};
