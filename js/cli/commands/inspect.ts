import { option } from "../../base/declare.js";
import { badOption, optionError } from "../../base/parse-options.js";
import { inspectOptions } from "../../functions/convert/options.js";
import { inspectXmlOptions } from "../../functions/flatten/options.js";
import { forThisWay } from "../../functions/round-trip-config.js";
import { inspectCsvOptions } from "../../functions/table/options.js";
import { inspectXsdOptions } from "../../functions/xsd/inspect-xsd.js";
import { inspect, type InspectOptions, inspectXsd } from "../../index.js";
import { adaptSource } from "../../io/adapt.js";
import { fromSchemaFiles } from "../../node.js";
import type { Call, Command } from "../command.js";
import { optionsFromFlags } from "../flags.js";
import { asJson } from "../json.js";
import { renderCsvInspection } from "./inspect-csv.js";
import { renderXmlInspection } from "./inspect-xml.js";
import { renderXsdInspection } from "./inspect-xsd.js";
import { saveRoundTripConfig, withRepeatableSource } from "./save-config.js";

/** The result as data and as text. */
type Shown = [object, string];

/** The command has the flags of every format. A config's options may serve others too. */
function refuseForeignFlags({ flags }: Call, own: object, format: string): void {
  const foreign = Object.keys(optionsFromFlags(flags, inspectCommand.options)).find((name) => !(name in own));
  if (foreign) throw badOption(foreign, `does not apply to ${format.toUpperCase()}; --format says what the input is`);
}

/** An unknown option is kept, for the library to refuse. */
function optionsFor({ options }: Call, own: object): object {
  const isOwn = (name: string): boolean => name in own || !(name in inspectCommand.options);
  return Object.fromEntries(Object.entries(options).filter(([name]) => isOwn(name)));
}

async function inspectSchema(call: Call): Promise<Shown> {
  if (call.flags.saveDefinition !== undefined) throw optionError("--save-definition is not for a schema");
  refuseForeignFlags(call, inspectXsdOptions, "xsd");
  const [source] = call.sources;
  const { path, name = "schema.xsd" } = adaptSource(source);
  const inspection = await inspectXsd(
    path ? fromSchemaFiles(path) : { [name]: source },
    optionsFor(call, inspectXsdOptions),
  );
  return [inspection, renderXsdInspection(inspection)];
}

async function inspectData(given: Call): Promise<Shown> {
  const { format: inputFormat, saveDefinition } = given.flags;
  const call = saveDefinition === undefined ? given : await withRepeatableSource(given);
  const options = { inputFormat, ...forThisWay("xml", optionsFor(call, inspectOptions)) } as InspectOptions;
  const inspection = await inspect(call.sources[0], options);
  const isTree = "candidates" in inspection;
  refuseForeignFlags(call, isTree ? inspectXmlOptions : inspectCsvOptions, inspection.format);
  if (isTree) {
    const whole = { ...inspection, ...(await saveRoundTripConfig(call)).inspection };
    return [whole, renderXmlInspection(whole)];
  }
  if (typeof saveDefinition === "string")
    call.createFile(saveDefinition).write([...asJson(inspection.definition)].join(""));
  return [inspection, renderCsvInspection(inspection, Boolean(options.fields ?? options.hierarchy?.recordTypes))];
}

async function run(call: Call): Promise<void> {
  const { format = /\.xsd$/i.test(adaptSource(call.sources[0]).name ?? "") ? "xsd" : undefined } = call.flags;
  if (format !== undefined && !["csv", "xml", "json", "xsd"].includes(format as string))
    throw optionError(`--format must be csv, xml, json or xsd, not ${format as string}`);
  const [data, text] = await (format === "xsd" ? inspectSchema(call) : inspectData(call));
  await call.write(call.flags.json ? asJson(data) : text);
}

const { schemas: _schemas, mainSchema: _mainSchema, ...schemaFlags } = inspectXsdOptions;

export const inspectCommand: Command = {
  name: "inspect",
  summary: "Show the columns of a table, the records of an XML or JSON document, or the items of an XSD schema.",
  options: {
    ...schemaFlags,
    ...inspectXmlOptions,
    ...inspectCsvOptions,
    previewRows: option(inspectCsvOptions.previewRows.wrapped, "How many rows the preview of --json has."),
  },
  inputs: "one",
  reads: "any",
  writes: ["json"],
  hasJsonFlag: true,
  flags: [
    {
      usage: "--format <csv|xml|json|xsd>",
      help: "What the input is. By default this is detected from its content, or from the extension .xsd.",
    },
    { usage: "--json", help: "Print the result as JSON." },
    { usage: "--save-definition <file>", help: "Save what was found, to use as --config." },
  ],
  examples: [
    "orders.csv --types detect --save-definition orders.json",
    "next-month.csv --config orders.json",
    "catalog.xml",
    "payments.xsd --depth 3",
  ],
  run,
};
