import * as v from "valibot";
import { option } from "../../base/declare.js";
import { optionError } from "../../base/parse-options.js";
import type { TableOptions } from "../table/types.js";
import type { Layout } from "./layout.js";

const NEED_FIELDS = ["sampleRows", "decimalMark", "dateFormat", "matchBy"] as const;

/** Rows are written as they are, unless an option needs the file read as a table. */
function chooseReader(options: TableOptions): object {
  const { fields, overrides, hierarchy, types, includeInputFile, raggedRight, keepEmptyRows } = options;
  if (fields || overrides || hierarchy || types === "detect" || includeInputFile || raggedRight === false) {
    return { ...options, readsTable: true, keepEmptyRows: keepEmptyRows ?? !hierarchy };
  }
  const idle = NEED_FIELDS.find((name) => options[name] !== undefined);
  if (idle)
    throw optionError(`\`${idle}\` has no meaning in the cells layout without \`types\` "detect" or \`fields\``);
  return options;
}

export const cellsLayout = {
  job: "csv-to-cells",
  options: { allowEmpty: option(v.boolean(), "Write an element for an empty cell too.", false) },
  takesManyFiles: true,
  prepare: (_run, options) => Promise.resolve(chooseReader(options)),
} satisfies Layout;
