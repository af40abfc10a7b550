// The tables that `rowtree inspect` prints.
import { counted } from "../base/report.js";
import { printable } from "./terminal.js";

const MOST_LINES = 200;
const WIDEST_CELL = 50;

export function quoted(value: string): string {
  return JSON.stringify(value.replace(/^(.{30}).+/su, "$1…"));
}

export function aligned(rows: string[][], noun: string): string[] {
  const shown = rows.slice(0, MOST_LINES).map((row) => row.map((cell) => printable(cell)));
  const width = (at: number): number => Math.min(WIDEST_CELL, Math.max(...shown.map((row) => row[at]?.length ?? 0)));
  const widths = shown[0]?.map((_, at) => width(at)) ?? [];
  const lines = shown.map((row) => `  ${row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join("  ")}`.trimEnd());
  if (rows.length > shown.length) lines.push(`  and ${counted(rows.length - shown.length, `more ${noun}`)}`);
  return lines;
}
