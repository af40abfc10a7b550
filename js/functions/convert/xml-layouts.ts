// The ways to write rows as XML, and the options of each.
import * as v from "valibot";
import { cdataOption, rootNamespacesOption } from "../../base/common-options.js";
import { listOf, mapOf, object, option, type Shape } from "../../base/declare.js";
import { RowtreeError } from "../../base/errors.js";
import { mappingOptions } from "../generate/options.js";
import type { TableOptions } from "../table/types.js";

export type Layout = "cells" | "records" | "mapped" | "schema";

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

export const cellsOptions = { allowEmpty: option(v.boolean(), "Write an element for an empty cell too.", false) };

export const recordsOptions = {
  rootName: option(v.string(), "The root element of the records layout.", "rows"),
  recordName: option(v.string(), 'The element name of each record: by default "row", or its type in a hierarchy.'),
  columns: option(columns, "Where values go in a record: { column: path }, with paths such as address/city or @id."),
  cdata: cdataOption,
  namespaces: rootNamespacesOption,
  ...cellsOptions,
};

export const optionsByLayout: Record<Layout, Shape> = {
  cells: cellsOptions,
  records: recordsOptions,
  mapped: mappingOptions,
  schema: mappingOptions,
};

export function optionsOfOtherLayouts(layout: string): string[] {
  const own = Object.hasOwn(optionsByLayout, layout) ? optionsByLayout[layout as Layout] : {};
  return Object.values(optionsByLayout).flatMap((options) => Object.keys(options).filter((name) => !(name in own)));
}

/** XML is mapped if anything gives it a shape, and otherwise records. */
export function layoutOf(options: { layout?: Layout | undefined }): Layout {
  const { layout, links, schemas, sample, recipe } = options as Record<string, unknown>;
  const isMapped = [links, schemas, sample, recipe].some((value) => value !== undefined);
  return (layout as Layout | undefined) ?? (isMapped ? "mapped" : "records");
}

const NEED_FIELDS = ["sampleRows", "decimalMark", "dateFormat", "locale", "matchBy"] as const;

/** In the cells layout, rows are written as they are, unless an option needs the file read as a table. */
export function refuseOptionsOfFields(options: TableOptions): void {
  const { fields, overrides, hierarchy, types, includeInputFile, raggedRight } = options;
  const hasFields = fields || overrides || hierarchy || types === "detect" || includeInputFile || raggedRight === false;
  const hasFormulas = options.computed || options.filter || options.optionalColumns;
  const subject = hasFields || hasFormulas ? undefined : NEED_FIELDS.find((name) => options[name] !== undefined);
  if (!subject) return;
  const remedies = [{ option: "types", value: "detect", effect: "finds numbers and dates" }];
  throw new RowtreeError({ code: "OPTION_INVALID", subject, cause: "has no meaning while cells are text", remedies });
}
