import { decodeJsonLines } from "../../engine/json-lines.js";
import type { FunctionDescriptor } from "../../engine/descriptor.js";
import { computeValue } from "../../engine/results.js";
import { withDtdText } from "../xml-options.js";
import type { Source } from "../../io/sources/source.js";
import { type InspectXmlOptions, inspectXmlOptions } from "./options.js";
import type { Column, InspectedElement, RecordCandidate, XmlInspection } from "./types.js";

/** An attribute has no `step`. `parent` counts the nodes from 1, and is 0 for the root. */
interface Node {
  parent: number;
  name: string;
  count: number;
  sample: string;
  step?: string;
  mostPerParent: number;
  namespace?: string;
}
type Summary = Pick<XmlInspection, "detected" | "complete" | "bytesInspected">;

/** What cpp/jobs/xml/inspect_xml.cpp writes. Columns and rows belong to the candidate before them. */
type Line =
  | { node: Node }
  | { summary: Summary }
  | { candidate: Pick<RecordCandidate, "nodePath" | "count" | "namespaces" | "pivots" | "outsideValues"> }
  | { column: { described: Column; repeatedPaths: string[] } }
  | { row: string[] };

function treeOf(nodes: Node[]): InspectedElement {
  const elements = new Map<number, InspectedElement>();
  for (const [at, { parent, name, count, sample, step, mostPerParent, namespace }] of nodes.entries()) {
    const above = elements.get(parent);
    if (step === undefined) {
      above?.attributes.push({ name, count, sample: sample.trimEnd() });
      continue;
    }
    const element: InspectedElement = {
      name,
      path: `${above?.path ?? ""}/${step}`,
      namespace: namespace ?? above?.namespace ?? "",
      count,
      mostPerParent,
      sample: sample.trimEnd(),
      attributes: [],
      children: [],
    };
    elements.set(at + 1, element);
    above?.children.push(element);
  }
  return elements.get(1) as InspectedElement;
}

async function gather(batches: AsyncIterable<Line[]>): Promise<Omit<XmlInspection, "warnings">> {
  const nodes: Node[] = [];
  const candidates: RecordCandidate[] = [];
  let summary!: Summary;
  let candidate!: RecordCandidate;
  const repeated = new Set<string>();
  for await (const batch of batches) {
    for (const line of batch) {
      if ("node" in line) nodes.push(line.node);
      else if ("summary" in line) summary = line.summary;
      else if ("row" in line) candidate.preview.push(line.row);
      else if ("candidate" in line) {
        candidate = { ...line.candidate, columns: [], preview: [], repeatedPaths: [] };
        candidates.push(candidate);
        repeated.clear();
      } else {
        const { described, repeatedPaths } = line.column;
        candidate.columns.push({ ...described, repeats: repeatedPaths.length > 0 });
        for (const stem of repeatedPaths.reverse()) {
          if (!repeated.has(stem)) candidate.repeatedPaths.push(stem);
          repeated.add(stem);
        }
      }
    }
  }
  return { root: treeOf(nodes), ...summary, candidates };
}

export const inspectXmlDescriptor: FunctionDescriptor<typeof inspectXmlOptions> = {
  name: "inspectXml",
  call: inspectXml,
  inspects: true,
  options: inspectXmlOptions,
  reads: "xml",
  job: "inspect-xml",
  prepare: withDtdText,
  result: "value",
};

/** Reads the start of an XML document, and gives its tree of paths and the tables that `xmlToCsv` could make of it. */
export async function inspectXml(source: Source, given?: InspectXmlOptions): Promise<XmlInspection> {
  const { value, report } = await computeValue(inspectXmlDescriptor, source, given, (call) =>
    gather(decodeJsonLines<Line>(call.runJob())),
  );
  return { ...value, warnings: (report.log ?? []).filter(({ level }) => level === "warning") };
}
