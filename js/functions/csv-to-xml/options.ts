import { mappedLayout } from "./mapped-layout.js";
import { commonOptions, formattingOptions, outputOptions } from "../../base/common-options.js";
import { csvOptions } from "../csv-options.js";
import { type Given, oneOf, option } from "../../base/declare.js";
import { tableOptions } from "../table/options.js";
import { recordsLayout } from "./records-layout.js";
import { cellsLayout } from "./cells-layout.js";
import type { Layout } from "./layout.js";

export const layouts: Record<"cells" | "records" | "mapped" | "schema", Layout> = {
  cells: cellsLayout,
  records: recordsLayout,
  mapped: mappedLayout,
  schema: mappedLayout,
};

export const csvToXmlOptions = {
  layout: option(
    oneOf(["cells", "records", "mapped", "schema"]),
    'Numbered rows and cells, elements named by the headings, or the shape of a mapping. "schema" is the same as "mapped".',
    "cells",
  ),
  ...csvOptions,
  ...tableOptions,
  ...cellsLayout.options,
  ...recordsLayout.options,
  ...mappedLayout.options,
  ...formattingOptions,
  ...outputOptions,
  ...commonOptions,
};

export type CsvToXmlOptions = Given<typeof csvToXmlOptions>;
