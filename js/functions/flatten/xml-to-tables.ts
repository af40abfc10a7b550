import type { Parsed } from "../../base/declare.js";
import { FileNames } from "../../base/file-names.js";
import { badOption } from "../../base/parse-options.js";
import type { Report } from "../../base/report.js";
import type { Conversion } from "../../engine/conversion.js";
import type { FunctionDescriptor } from "../../engine/descriptor.js";
import type { Piece } from "../../engine/job.js";
import { type Call, conversionOf } from "../../engine/results.js";
import type { Source } from "../../io/sources/source.js";
import { withDtdText } from "../xml-options.js";
import { extensionOf, mappingPiece } from "./mapping-piece.js";
import { type XmlToTablesOptions, xmlToTablesOptions } from "./options.js";
import { plainJob } from "./plain-job.js";

type Entries = typeof xmlToTablesOptions;

/** The core takes a list, in which each table has all that it shares with the others. */
function listTables({ tables, dtd: _dtd, signal: _signal, ...shared }: Parsed<Entries>): object[] | undefined {
  if (!tables) return undefined;
  if (Object.keys(tables).length === 0) throw badOption("tables", "may not be empty; leave it out to get every table");
  if (shared.overrides) throw badOption("overrides", "belongs in each of the tables, once these are chosen");
  const data = Object.entries(shared).filter(([, value]) => typeof value !== "function");
  return Object.entries(tables).map(([name, own]) => ({ ...Object.fromEntries(data), ...own, name }));
}

export const xmlToTablesDescriptor: FunctionDescriptor<Entries> = {
  name: "xmlToTables",
  call: xmlToTables,
  options: xmlToTablesOptions,
  reads: "xml",
  takesMany: true,
  job: "xml-to-tables",
  prepare: async (run, options) => ({ ...(await withDtdText(run, options)), tables: listTables(options) }),
  result: "zip",
  chosenType: ({ format }) => format,
  command: {
    summary: "Convert XML documents to related tables, in a folder, a zip or a workbook.",
    examples: ["orders.xml -o tables", "invoices/ -o invoices.xlsx", "orders.xml --config tables.json -o orders.zip"],
  },
};

/** Adds to `report.mapping` how its tables are to be read. */
function completeMapping({ run, options: { format, delimiter, escapeFormulas } }: Call<Entries>): void {
  const mapping = run.extras.mapping as Report["mapping"];
  if (!mapping) return;
  const parents = new Set(Object.values(mapping.tables).map(({ parent }) => parent));
  for (const [name, table] of [["main", mapping] as const, ...Object.entries(mapping.tables)]) {
    if (format === "zip")
      Object.assign(table, { delimiter, headerRows: 1, ...(escapeFormulas && { unescapeFormulas: true }) });
    // No row refers to these ids, so they would count as a column that was left out.
    if (!parents.has(name)) Object.assign(table, { overrides: { _id: { import: false } } });
  }
}

/** The tables side by side, as CSV or for a workbook. */
export async function* tablePieces(call: Call<Entries>): AsyncGenerator<Piece[], void> {
  yield* call.runJob<Piece[]>(
    call.options.format === "xlsx" ? { name: "xml-to-tables-frames" } : plainJob("xml-to-tables", call.options),
  );
  completeMapping(call);
  const { mapping } = call.run.extras;
  if (!call.options.includeMapping) return;
  if (mapping) return yield [mappingPiece(mapping, call.options.format)];
  const cause = "no mapping is included, since one can rebuild only a single document, from tables that are not chosen";
  await call.run.log({ level: "warning", code: "XML_NO_WAY_BACK", cause });
}

async function* asMembers(call: Call<Entries>): AsyncGenerator<Piece[], void> {
  const names = new FileNames();
  const taken = new Map<string, string>();
  for await (const pieces of tablePieces(call)) {
    for (const { name } of pieces)
      if (!taken.has(name)) taken.set(name, names.take(name, extensionOf(name, call.options)));
    yield pieces.map((piece) => ({ ...piece, name: taken.get(piece.name) as string }));
  }
}

/** Every value of XML documents, in tables that `_id` and `_parent` relate, or in those of `tables`. */
export function xmlToTables(source: Source | readonly Source[], options?: XmlToTablesOptions): Conversion {
  return conversionOf(xmlToTablesDescriptor, source, options, async function* (call) {
    const { asSheets, asZip } = await import("../../engine/packed-outputs.js");
    if (call.options.format === "xlsx") yield* asSheets(call.run, tablePieces(call));
    else yield* asZip(call.run, asMembers(call));
  });
}
