// What `rowtree inspect` prints for an XML document.
import { counted } from "../../core/report.js";
import type { InspectedElement, RecordCandidate, XmlInspection } from "../../index.js";
import { printable } from "../terminal.js";

const MOST_LINES = 200;
const MOST_VALUES = 3;
const WIDEST_CELL = 50;

function quoted(value: string): string {
  return JSON.stringify(value.replace(/^(.{30}).+/su, "$1…"));
}

function aligned(rows: string[][], noun: string): string[] {
  const shown = rows.slice(0, MOST_LINES).map((row) => row.map((cell) => printable(cell)));
  const width = (at: number): number => Math.min(WIDEST_CELL, Math.max(...shown.map((row) => row[at]?.length ?? 0)));
  const widths = shown[0]?.map((_, at) => width(at)) ?? [];
  const lines = shown.map((row) => `  ${row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join("  ")}`.trimEnd());
  if (rows.length > shown.length) lines.push(`  and ${counted(rows.length - shown.length, `more ${noun}`)}`);
  return lines;
}

function treeRows(root: InspectedElement): string[][] {
  const rows: string[][] = [];
  const waiting = [{ element: root, indent: "" }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { element, indent } = next;
    const inner = `${indent}  `;
    rows.push([indent + element.name, String(element.count), element.sample && quoted(element.sample)]);
    for (const { name, count, sample } of element.attributes)
      rows.push([`${inner}@${name}`, String(count), quoted(sample)]);
    for (const child of element.children.toReversed()) waiting.push({ element: child, indent: inner });
  }
  return rows;
}

function candidateLines({ nodePath, count, columns, preview }: RecordCandidate, isDetected: boolean): string[] {
  const rows = columns.map(({ path, repeats }, at) => {
    const values = preview.slice(0, MOST_VALUES).map((row) => quoted(row[at] ?? ""));
    return [repeats ? `${path} (repeats)` : path, values.join(", ")];
  });
  const title = `--node-path ${printable(nodePath)}${isDetected ? " (detected)" : ""}`;
  return [
    "",
    `${title}: ${counted(count, "record")}, ${counted(columns.length, "column")}`,
    ...aligned(rows, "column"),
  ];
}

export function renderXmlInspection({ root, candidates, detected, complete, bytesInspected }: XmlInspection): string {
  const lines = ["Elements and attributes, with counts and first values:", ...aligned(treeRows(root), "path")];
  for (const candidate of candidates) lines.push(...candidateLines(candidate, candidate.nodePath === detected));
  if (!complete) {
    const cause = "--sample-bytes (or, with very many paths, --max-columns) reads more";
    lines.push("", `This describes only the first ${counted(bytesInspected, "byte")}; ${cause}.`);
  }
  return `${lines.join("\n")}\n`;
}
