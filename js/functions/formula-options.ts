// The options of formulas (cpp/formula), which every function that reads a table takes.
import * as v from "valibot";
import { listOf, mapOf, option } from "../base/declare.js";

/** The core reads it as it would a cell. */
const asText = (value: string | number | boolean | Date): string =>
  value instanceof Date ? value.toISOString() : String(value);

const param = v.pipe(v.union([v.string(), v.number(), v.boolean(), v.date()]), v.transform(asText));
const moment = v.pipe(v.union([v.string(), v.date()]), v.transform<string | Date, string>(asText));

export const formulaOptions = {
  computed: option(mapOf(v.string()), "Columns to add or replace, in order: { column: formula }."),
  filter: option(v.string(), "A formula that is true for the rows to keep."),
  requiredColumns: option(listOf(v.string()), "Columns that the table must have."),
  optionalColumns: option(listOf(v.string()), "Columns that are blank if the table lacks them."),
  params: option(mapOf(param), 'The values of PARAM("name") in formulas, by name.'),
  now: option(moment, "The moment of NOW() and TODAY(), such as 2027-01-15T09:30:00Z. By default the run's start."),
  timeZone: option(
    v.string(),
    "The zone of NOW(), and of a mapping's times that have none: an offset or an IANA name. By default the machine's for NOW(), and UTC for a mapping.",
  ),
};
