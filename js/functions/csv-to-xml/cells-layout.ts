import * as v from "valibot";
import { option } from "../../base/declare.js";
import { RowtreeError } from "../../base/errors.js";
import type { TableOptions } from "../table/types.js";
import type { Layout } from "./layout.js";

const NEED_FIELDS = ["sampleRows", "decimalMark", "dateFormat", "locale", "matchBy"] as const;

/** Rows are written as they are, unless an option needs the file read as a table. */
function refuseIdleOptions(options: TableOptions): object {
  const { fields, overrides, hierarchy, types, includeInputFile, raggedRight } = options;
  const hasFields = fields || overrides || hierarchy || types === "detect" || includeInputFile || raggedRight === false;
  const hasFormulas = options.computed || options.filter || options.optionalColumns;
  const subject = hasFields || hasFormulas ? undefined : NEED_FIELDS.find((name) => options[name] !== undefined);
  if (!subject) return options;
  const remedies = [{ option: "types", value: "detect", effect: "finds numbers and dates" }];
  throw new RowtreeError({ code: "OPTION_INVALID", subject, cause: "has no meaning while cells are text", remedies });
}

export const cellsLayout = {
  job: "csv-to-cells",
  wasm: "tableWasm",
  options: { allowEmpty: option(v.boolean(), "Write an element for an empty cell too.", false) },
  takesManyFiles: true,
  prepare: (_run, options) => Promise.resolve({ options: refuseIdleOptions(options) }),
} satisfies Layout;
