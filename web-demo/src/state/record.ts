// Which element of an XML document is the record, and what of it and around it is kept. A column that is renamed or left
// out is kept by its path, in `overrides`, so that the columns which the page has not seen are written too.
import { computed } from "@preact/signals";
import type { Column, FieldOverride, InspectedElement, Pivot } from "rowtree";
import { orNothing, patched, type Settings } from "../job/settings.js";
import { afterMove } from "./column-order.js";
import { formulasAfterRename } from "./fields.js";
import { fullTable, guessedRecord, OWN_PREFIX, recordPath, takesOutside, xmlTree } from "./inspections.js";
import { change, changeScope, settings } from "./session.js";
import { addedBeside, allColumns, foundColumns, keptColumns, overrides, withoutPositions } from "./tree-columns.js";

type PathList = "contextPaths" | "ignorePaths";

export function isBelow(path: string, ancestor: string): boolean {
  return path.startsWith(`${ancestor}/`);
}

/** The options that name a record, and no namesake of it. */
function naming(record: string | undefined, outsideValues: boolean | undefined): Settings {
  const exact = record === undefined ? undefined : exactly(record);
  return { nodePath: exact?.path, outsideValues, ...(exact && { namespaces: exact.namespaces }) };
}

/** What is chosen for the parts of a guessed record confirms it, with the values around it that the guess takes. */
function changeParts(changes: Settings): void {
  const confirmed = settings.value.nodePath ? {} : naming(recordPath.value, takesOutside.value || undefined);
  change({
    ...confirmed,
    ...changes,
    namespaces: orNothing({ ...settings.value.namespaces, ...confirmed.namespaces, ...changes.namespaces }),
  });
}

export function setOutside(outsideValues: boolean): void {
  const { columns } = settings.value;
  changeParts({
    outsideValues: outsideValues || undefined,
    contextPaths: undefined,
    otherValues: undefined,
    columns: orNothing(columns?.filter(({ path }) => !path.startsWith("/"))),
    overrides: orNothing(Object.fromEntries([...overrides.value].filter(([path]) => !path.startsWith("/")))),
  });
}

/** Numbered columns no longer repeat, but their paths show what did: `a[1]/b[2]` stands for `a` and `a/b`. */
export const repeatedPaths = computed(() => {
  const { columns = [], repeatedPaths: joined = [] } = fullTable.value.value?.candidates[0] ?? {};
  const numbered = columns.flatMap(({ path }) =>
    Array.from(path.matchAll(/\[\d/g), ({ index }) => withoutPositions(path.slice(0, index))),
  );
  return [...joined, ...numbered.filter((path) => !path.startsWith("/"))];
});

/** The record's elements from the root down, as far as the tree has them. */
const lineage = computed(() => {
  const elements: InspectedElement[] = [];
  const leadsThere = ({ path }: InspectedElement): boolean => isBelow(`${recordPath.value}/`, path);
  let next = [xmlTree.value.value?.root].find((root) => root && leadsThere(root));
  for (; next; next = next.children.find(leadsThere)) elements.push(next);
  return elements.at(-1)?.path === recordPath.value ? elements : [];
});

/** Context comes from what has been read, so an element that follows the records can give none. */
export function followsRecords(path: string): boolean {
  return lineage.value.some(({ children }, depth) => {
    const branch = lineage.value[depth + 1];
    return branch && children.slice(children.indexOf(branch) + 1).some((later) => isBelow(`${path}/`, later.path));
  });
}

function holdsValues({ sample, attributes, children }: InspectedElement): boolean {
  return sample !== "" || attributes.length > 0 || children.some(holdsValues);
}

/** The names of the elements beside the records that hold values, of which none is written. */
export const leftOutside = computed(() => {
  if (takesOutside.value) return [];
  const used = [...listedPaths("contextPaths"), ...lineage.value.map(({ path }) => path)];
  const beside = lineage.value.slice(0, -1).flatMap(({ children }) => children);
  return beside
    .filter((element) => holdsValues(element) && !used.some((path) => isBelow(`${path}/`, element.path)))
    .map(({ name }) => name);
});

/** The choices for the present record that hold for `next` too. */
function stillApplying(next: string): Settings {
  const { contextPaths, ignorePaths } = settings.value;
  const rebased = [...overrides.value].flatMap(([path, override]) => {
    const fromRoot = path.startsWith("/") ? path : `${recordPath.value}/${path}`;
    if (isBelow(fromRoot, next)) return [[fromRoot.slice(next.length + 1), override] as const];
    return path.startsWith("/") ? [[path, override] as const] : [];
  });
  return {
    contextPaths: orNothing(contextPaths?.filter((path) => !isBelow(`${path}/`, next))),
    ignorePaths: orNothing(ignorePaths?.filter((path) => isBelow(path, next))),
    overrides: orNothing(Object.fromEntries(rebased)),
  };
}

const OF_ONE_RECORD = [
  "columns",
  "otherValues",
  "overrides",
  "explode",
  "pivot",
  "contextPaths",
  "ignorePaths",
  "elementIdentifier",
  "columnOrder",
];

/** With `isAlone`, it gets none of the values around it. */
export function chooseRecord(nodePath: string | undefined, isAlone = false): void {
  const guess = guessedRecord.value;
  const next = nodePath ?? guess?.nodePath ?? "";
  const takesAll = !isAlone && nodePath === guess?.nodePath && guess?.outsideValues;
  const changes = naming(nodePath, takesAll || undefined);
  changeScope(OF_ONE_RECORD, `record ${recordPath.value}`, `record ${next}`, stillApplying(next), changes);
}

/** As the tree spells them. */
export function listedPaths(list: PathList): string[] {
  return settings.value[list]?.map((path) => path.replace(OWN_PREFIX, "")) ?? [];
}

/** A bare `description` would take `g:description` too, so beside such a namesake it gets a prefix of its own. */
function exactly(path: string): { path: string; namespaces: Settings["namespaces"] } {
  let { namespaces } = settings.value;
  let level = [xmlTree.value.value?.root ?? []].flat();
  const steps = path.split("/").map((step, at, all) => {
    const siblings = level;
    const element = siblings.find((each) => each.path === all.slice(0, at + 1).join("/"));
    level = element?.children ?? level;
    if (!element || !siblings.some((each) => each.path.endsWith(`:${step}`))) return step;
    let prefix = "plain";
    for (let n = 2; (namespaces?.[prefix] ?? element.namespace) !== element.namespace; n++) prefix = `plain${n}`;
    namespaces = { ...namespaces, [prefix]: element.namespace };
    return `${prefix}:${step}`;
  });
  return { path: steps.join("/"), namespaces };
}

/** Listed columns lose those of an element that goes. */
export function setListed(list: PathList, path: string, isListed: boolean): void {
  const others = settings.value[list]?.filter((each) => each.replace(OWN_PREFIX, "") !== path) ?? [];
  const exact = isListed ? exactly(path) : undefined;
  const goes = isListed === (list === "ignorePaths");
  const stem = list === "ignorePaths" ? path.slice((recordPath.value ?? "").length + 1) : path;
  const stays = (each: string): boolean => !goes || (each !== stem && !isBelow(each, stem));
  const { columns, explode } = settings.value;
  changeParts({
    [list]: orNothing(exact ? [...others, exact.path] : others),
    ...(exact && { namespaces: exact.namespaces }),
    columns: orNothing(columns?.filter((column) => stays(column.path))),
    explode: explode !== undefined && stays(explode) ? explode : undefined,
  });
}

/** Only these columns are written, in this order. */
export function listColumns(columns: Column[], also: Settings = {}): void {
  const namespaces = { ...fullTable.value.value?.candidates[0]?.namespaces, ...settings.value.namespaces };
  const hidden = takesOutside.value ? [] : addedBeside(columns).map(({ path }) => [path, { import: false }] as const);
  const otherValues = takesOutside.value ? "skip" : settings.value.otherValues;
  changeParts({ columns, otherValues, overrides: orNothing(Object.fromEntries(hidden)), namespaces, ...also });
}

function withOverride(paths: string[], changes: FieldOverride): Settings {
  const next = paths.map((path) => [path, orNothing(patched(overrides.value.get(path) ?? {}, changes))] as const);
  return { overrides: orNothing(patched(settings.value.overrides ?? {}, Object.fromEntries(next))) };
}

export function keepColumn(column: Column, isKept: boolean): void {
  if (!settings.value.columns) {
    const kin = isKept ? [withoutPositions(column.path)] : [];
    return changeParts(withOverride([column.path, ...kin], { import: isKept && undefined }));
  }
  const others = keptColumns.value.filter(({ path }) => path !== column.path);
  const ranks = new Map(allColumns.value.map(({ path }, at) => [path, at]));
  const at = others.findLastIndex(({ path }) => ranks.get(path)! < ranks.get(column.path)!) + 1;
  listColumns(isKept ? [...others.slice(0, at), column, ...others.slice(at)] : others);
}

export function moveColumn(heading: string, by: number): void {
  const { own, columnOrder } = afterMove(keptColumns.value, (column) => column.heading, heading, by);
  listColumns(own, { columnOrder });
}

/** Listed columns would stand in the way of those that the keys make. */
export function setPivot(pivot: Pivot, isOn: boolean): void {
  const others = settings.value.pivot?.filter(({ path }) => path !== pivot.path) ?? [];
  if (settings.value.columns) setRepeated(settings.value.repeated === "columns" ? "columns" : undefined);
  const staying = [...overrides.value].filter(([path]) => !isBelow(`${path.replace(/\[.*/, "")}/`, pivot.path));
  changeParts({
    pivot: orNothing(isOn ? [...others, pivot] : others),
    overrides: orNothing(Object.fromEntries(staying)),
  });
}

/** A name alone confirms no guess: all of a large file may hold another record than its first part. */
export function renameColumn(column: Column, heading: string): void {
  const kept = keptColumns.value.find(({ path }) => path === column.path);
  const formulas = formulasAfterRename((kept ?? column).heading, heading);
  if (!settings.value.columns) {
    const name = heading === column.heading ? undefined : heading;
    return change({ ...withOverride([column.path], { name }), ...formulas });
  }
  const all = kept ? keptColumns.value : [...keptColumns.value, column];
  listColumns(
    all.map((each) => (each.path === column.path ? { ...each, heading } : each)),
    formulas,
  );
}

/** Listed columns cannot outlast the change, so what they rename and leave out becomes overrides. */
export function setRepeated(repeated: "columns" | undefined): void {
  const kept = new Set(keptColumns.value.map(({ path }) => withoutPositions(path)));
  const listed = new Map(settings.value.columns?.map(({ heading, path }) => [path, heading]));
  const all = new Map(overrides.value);
  for (const { heading, path } of foundColumns.value) {
    const joined = withoutPositions(path);
    if (!kept.has(joined)) all.set(joined, { ...all.get(joined), import: false });
    else if ((listed.get(path) ?? heading) !== heading) all.set(path, { name: listed.get(path) });
  }
  changeParts({ repeated, columns: undefined, otherValues: undefined, overrides: orNothing(Object.fromEntries(all)) });
}
