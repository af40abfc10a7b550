import * as v from "valibot";
import { cellsLayout } from "./cells-layout.js";
import type { Layout } from "./layout.js";
import { cdataOption, rootNamespacesOption } from "../../base/common-options.js";
import { listOf, mapOf, object, option } from "../../base/declare.js";

const columns = v.union([
  listOf(
    object({
      heading: v.string(),
      path: v.string(),
      recordType: v.optional(v.string()),
      holds: v.optional(v.literal("flag")),
    }),
  ),
  mapOf(v.string()),
]);

export const recordsLayout = {
  job: "csv-to-records",
  wasm: "tableWasm",
  options: {
    rootName: option(v.string(), "The root element of the records layout.", "rows"),
    recordName: option(v.string(), 'The element of each record: by default "row", or its type in a hierarchy.'),
    columns: option(columns, "Where values go in a record: { heading: path }, with paths such as address/city or @id."),
    cdata: cdataOption,
    namespaces: rootNamespacesOption,
    ...cellsLayout.options,
  },
  takesManyFiles: true,
} satisfies Layout;
