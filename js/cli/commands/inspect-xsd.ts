// The readable form of inspectXsd's result: a line for each item, with the path to use in `links`.
import type { XsdInspection, XsdItem, XsdValue } from "../../index.js";
import { printable } from "../terminal.js";

const MOST_VALUES_SHOWN = 8;
const WIDEST_ALIGNED_PATH = 70;

function range(least: string | number | undefined, most: string | number | undefined): string | undefined {
  if (least === undefined && most === undefined) return undefined;
  if (least === most) return String(least);
  return least === undefined ? `up to ${most}` : most === undefined ? `from ${least}` : `${least} to ${most}`;
}

function listSome(values: string[]): string {
  const more = values.length - MOST_VALUES_SHOWN;
  return values.slice(0, MOST_VALUES_SHOWN).join(" | ") + (more > 0 ? ` and ${more} more` : "");
}

function describeValue(value: XsdValue): string {
  const members = value.members?.map(describeValue).join("; ");
  const length = range(value.minLength, value.maxLength);
  const facts = [
    members === undefined ? value.base : `${value.base} of (${members})`,
    value.enumeration && listSome(value.enumeration),
    length && `length ${length}`,
    range(value.minInclusive, value.maxInclusive),
    value.minExclusive && `above ${value.minExclusive}`,
    value.maxExclusive && `below ${value.maxExclusive}`,
    value.totalDigits !== undefined && `${value.totalDigits} digits`,
    value.fractionDigits !== undefined && `${value.fractionDigits} decimals`,
    ...(value.patterns ?? []).map((pattern) => `pattern ${pattern}`),
  ];
  return facts.filter(Boolean).join(", ");
}

function describeItem(item: XsdItem): string {
  const facts = [
    item.value && describeValue(item.value),
    item.fixed !== undefined && `fixed ${item.fixed}`,
    item.default !== undefined && `default ${item.default}`,
    ...(item.choices ?? []).map(({ id, branch }) => `choice ${id} branch ${branch}`),
    item.substitutes && `in place of ${item.substitutes}`,
    item.xsiTypes && `@xsi:type ${listSome(item.xsiTypes)}`,
    item.onlyForTypes && `only in ${listSome(item.onlyForTypes)}`,
    item.abstract && "abstract",
    item.nillable && "nillable",
    item.problem && `cannot be used: ${item.problem}`,
  ];
  return facts.filter(Boolean).join(", ");
}

function* inOrder(items: XsdItem[]): Generator<XsdItem> {
  for (const item of items) {
    yield item;
    yield* inOrder(item.items ?? []);
  }
}

function itemLines(items: XsdItem[]): string[] {
  const label = (item: XsdItem): string => (item.hasItems && !item.items ? `${item.path}/…` : item.path);
  const width = items.reduce((widest, item) => Math.max(widest, label(item).length), 0);
  return items.map((item) => {
    const occurrence =
      item.minOccurs === item.maxOccurs ? item.minOccurs : `${item.minOccurs}..${item.maxOccurs ?? "*"}`;
    const path = label(item).padEnd(Math.min(width, WIDEST_ALIGNED_PATH));
    return `  ${path}  ${String(occurrence).padEnd(4)}  ${describeItem(item)}`.trimEnd();
  });
}

function lines({ roots, root, item, items, truncated }: XsdInspection): string[] {
  if (item === null) {
    return ["This schema has several roots. Choose one with --root:", ...roots.map(({ name }) => `  ${name}`)];
  }
  const listed = [...inOrder(items)];
  const heading = item.path === "" ? `Root: ${root}` : `Under ${root}: ${item.path}`;
  return [
    item.namespace === "" ? heading : `${heading} (${item.namespace})`,
    ...[item.documentation, describeItem(item)].filter((line) => line !== undefined && line !== ""),
    "",
    ...(listed.length > 0 ? itemLines(listed) : ["No items."]),
    ...(truncated ? ["", "There are more. Narrow the list with --path, or raise --max-items."] : []),
    ...(listed.some((each) => each.hasItems && !each.items) ? ["", "Open a … with --path or --depth."] : []),
  ] as string[];
}

export function renderXsdInspection(inspection: XsdInspection): string {
  return lines(inspection)
    .map((line) => `${printable(line.replace(/[\t\r\n]/g, " "))}\n`)
    .join("");
}
