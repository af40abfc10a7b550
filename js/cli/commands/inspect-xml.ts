// What `rowtree inspect` prints for an XML document.
import { counted } from "../../base/report.js";
import type { InspectedElement, RecordCandidate, XmlInspection } from "../../index.js";
import { aligned, quoted } from "../aligned.js";
import { printable } from "../terminal.js";

const MOST_VALUES = 3;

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

function candidateLines(
  { nodePath, count, columns, outsideValues, preview }: RecordCandidate,
  isDetected: boolean,
): string[] {
  const rows = columns.map(({ path, repeats }, at) => {
    const values = preview.slice(0, MOST_VALUES).map((row) => quoted(row[at] ?? ""));
    return [repeats ? `${path} (repeats)` : path, values.join(", ")];
  });
  const more = outsideValues && columns.some(({ path }) => path.startsWith("/")) ? " --outside-values" : "";
  const title = `--node-path ${printable(nodePath)}${more}${isDetected ? " (detected)" : ""}`;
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
