import { schemaLayout } from "./schema-layout.js";
import { commonOptions, formattingOptions, outputOptions } from "../../base/common-options.js";
import { csvOptions } from "../csv-options.js";
import { type Given, oneOf, option } from "../../base/declare.js";
import { tableOptions } from "../table/options.js";
import { recordsLayout } from "./records-layout.js";
import { cellsLayout } from "./cells-layout.js";
import type { Layout } from "./layout.js";

export const layouts: Record<"cells" | "records" | "schema", Layout> = {
  cells: cellsLayout,
  records: recordsLayout,
  schema: schemaLayout,
};

export const csvToXmlOptions = {
  layout: option(
    oneOf(["cells", "records", "schema"]),
    "Numbered rows and cells, elements named by the headings, or a document that fits an XSD schema.",
    "cells",
  ),
  ...csvOptions,
  ...tableOptions,
  ...cellsLayout.options,
  ...recordsLayout.options,
  ...schemaLayout.options,
  ...formattingOptions,
  ...outputOptions,
  ...commonOptions,
};

export type CsvToXmlOptions = Given<typeof csvToXmlOptions>;
