// Without a schema, a sample document or the user's own paths give the items to link, in the form that a schema's have.
import type { InspectedElement, InspectXsdOptions, XsdInspection, XsdItem } from "rowtree";
import { baseName } from "../job/job.js";

export interface Shape {
  root: string;
  /** Each after its parent. */
  items: XsdItem[];
}

const parentOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

function itemAt(path: string, { holdsText = true, hasItems = false, repeats = false, sample = "" }): XsdItem {
  const isAttribute = baseName(path).startsWith("@");
  return {
    kind: isAttribute ? "attribute" : "element",
    name: baseName(path).replace("@", ""),
    path,
    namespace: "",
    minOccurs: 0,
    maxOccurs: repeats && !isAttribute ? null : 1,
    required: false,
    hasItems,
    ...(holdsText && { value: { base: "text" } }),
    ...(sample && { documentation: `In the sample: ${sample}` }),
  };
}

export function shapeOfSample(root: InspectedElement): Shape {
  const below = ({ attributes, children }: InspectedElement, prefix: string): XsdItem[] => [
    ...attributes.map(({ name, sample }) => itemAt(`${prefix}@${name}`, { sample })),
    ...children.flatMap((child) => {
      const isLeaf = child.children.length === 0;
      const facts = {
        holdsText: isLeaf || child.sample !== "",
        hasItems: !isLeaf || child.attributes.length > 0,
        repeats: child.mostPerParent > 1,
        sample: child.sample,
      };
      return [itemAt(prefix + child.name, facts), ...below(child, `${prefix}${child.name}/`)];
    }),
  ];
  return { root: root.name, items: below(root, "") };
}

export function shapeOfPaths(root: string, paths: string[], repeating: string[]): Shape {
  const stepsTo = (path: string): string[] => path.split("/").map((_, at, all) => all.slice(0, at + 1).join("/"));
  const all = [...new Set(paths.filter(Boolean).flatMap(stepsTo))];
  const [given, parents] = [new Set(paths), new Set(all.map(parentOf))];
  const factsOf = (path: string) => ({
    holdsText: given.has(path),
    hasItems: parents.has(path),
    repeats: repeating.includes(path),
  });
  return { root, items: all.map((path) => itemAt(path, factsOf(path))) };
}

/** As `inspectXsd` answers, but with all the levels of `depth` in one list. */
export function queryShape({ root, items }: Shape, { path = "", depth = 1, search }: InspectXsdOptions): XsdInspection {
  const plain = path.replace(/\[\d+\]/g, "");
  const isListed = (item: XsdItem): boolean =>
    search ? item.path.toLowerCase().includes(search.toLowerCase()) : depth > 1 || parentOf(item.path) === plain;
  const top = { ...itemAt("", { holdsText: false, hasItems: items.length > 0 }), name: root };
  return {
    roots: [],
    globalElements: [],
    root,
    item: items.find((item) => item.path === plain) ?? top,
    items: items.filter(isListed).map((item) => ({ ...item, path: path + item.path.slice(plain.length) })),
    truncated: false,
    warnings: [],
  };
}
