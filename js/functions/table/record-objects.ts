// Makes objects with a table's keys about as fast as generated code would, without eval.
import type { CsvRecord, CsvValue } from "./types.js";

/** V8's JSON.parse makes a hash table of a wider object, and a copy of that takes a hundred times as long. */
const MOST_PARSED_MEMBERS = 127;
/** More keys than this overflow V8's cache of where members lie, and then a hash table is filled several times as fast. */
const MOST_TEMPLATE_MEMBERS = 800;

/** V8 keeps a key such as a year in a hash table, which is filled much faster than it is copied. */
function isSparseKey(key: string): boolean {
  return /^[1-9]\d{3,8}$/.test(key);
}

/** An object for each record to start as a copy of, with those members for which that is faster than adding them. */
export function templateOf(all: [string, CsvValue][]): CsvRecord | undefined {
  const members = all.filter(([key]) => !isSparseKey(key));
  if (members.length > MOST_TEMPLATE_MEMBERS) return undefined;
  const template = Object.fromEntries(members);
  // JSON.parse lays all members out inside the object, which makes its copies faster than those of a built one.
  return members.length > MOST_PARSED_MEMBERS ? template : (JSON.parse(JSON.stringify(template)) as CsvRecord);
}

/**
 * The cases are the same on purpose. An engine makes an assignment fast when it always sees one key, so each of the
 * first columns gets its own. The first few have a function that is small enough to be inlined.
 */
// oxfmt-ignore
export function assign(to: CsvRecord, column: number, key: string, value: CsvValue): void {
  switch (column) {
    case 0: to[key] = value; break; case 1: to[key] = value; break; case 2: to[key] = value; break;
    case 3: to[key] = value; break; case 4: to[key] = value; break; case 5: to[key] = value; break;
    case 6: to[key] = value; break; case 7: to[key] = value; break; case 8: to[key] = value; break;
    case 9: to[key] = value; break; case 10: to[key] = value; break; case 11: to[key] = value; break;
    case 12: to[key] = value; break; case 13: to[key] = value; break; case 14: to[key] = value; break;
    default: assignLater(to, column, key, value);
  }
}

// oxfmt-ignore
function assignLater(to: CsvRecord, column: number, key: string, value: CsvValue): void {
  switch (column) {
    case 15: to[key] = value; break; case 16: to[key] = value; break; case 17: to[key] = value; break;
    case 18: to[key] = value; break; case 19: to[key] = value; break; case 20: to[key] = value; break;
    case 21: to[key] = value; break; case 22: to[key] = value; break; case 23: to[key] = value; break;
    case 24: to[key] = value; break; case 25: to[key] = value; break; case 26: to[key] = value; break;
    case 27: to[key] = value; break; case 28: to[key] = value; break; case 29: to[key] = value; break;
    case 30: to[key] = value; break; case 31: to[key] = value; break; case 32: to[key] = value; break;
    case 33: to[key] = value; break; case 34: to[key] = value; break; case 35: to[key] = value; break;
    case 36: to[key] = value; break; case 37: to[key] = value; break; case 38: to[key] = value; break;
    case 39: to[key] = value; break; case 40: to[key] = value; break; case 41: to[key] = value; break;
    case 42: to[key] = value; break; case 43: to[key] = value; break; case 44: to[key] = value; break;
    case 45: to[key] = value; break; case 46: to[key] = value; break; case 47: to[key] = value; break;
    case 48: to[key] = value; break; case 49: to[key] = value; break; case 50: to[key] = value; break;
    case 51: to[key] = value; break; case 52: to[key] = value; break; case 53: to[key] = value; break;
    case 54: to[key] = value; break; case 55: to[key] = value; break; case 56: to[key] = value; break;
    case 57: to[key] = value; break; case 58: to[key] = value; break; case 59: to[key] = value; break;
    case 60: to[key] = value; break; case 61: to[key] = value; break; case 62: to[key] = value; break;
    default: to[key] = value;
  }
}
