/** An error's or a log entry's code. The published declarations have the union of all (scripts/lib/codes.js). */
export type Code = string;
