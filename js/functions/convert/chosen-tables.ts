import { badOption } from "../../base/parse-options.js";
import type { CoreOptions } from "./plan.js";

/** The core takes chosen tables as a list, in which each has all that it shares with the others. */
export function withTablesListed(options: CoreOptions): CoreOptions {
  const { tables, dtd: _dtd, signal: _signal, ...shared } = options;
  if (typeof tables !== "object" || tables === null) return options;
  if (Object.keys(tables).length === 0) throw badOption("tables", "may not be empty; leave it out to get every table");
  if (shared.overrides) throw badOption("overrides", "belongs in each of the tables, once these are chosen");
  const data = Object.fromEntries(Object.entries(shared).filter(([, value]) => typeof value !== "function"));
  return { ...options, tables: Object.entries(tables).map(([name, own]) => ({ ...data, ...own, name }) as object) };
}
