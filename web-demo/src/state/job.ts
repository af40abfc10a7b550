// The conversion that follows from all choices and findings, and what it still lacks.
import { computed } from "@preact/signals";
import type { RecordType } from "rowtree";
import { columnsIn, referenceTo, sameName } from "../job/formulas.js";
import type { Job } from "../job/job.js";
import { isMapping, patched } from "../job/settings.js";
import { factsClash } from "./answers.js";
import { withColumnsInOrder } from "./column-order.js";
import { csvInspection, givenRecord } from "./inspections.js";
import { hasRoot, linkState, missingAttachments, schemaTop, shapeSource } from "./mapping.js";
import { constants, isJoined, options, runFacts, wantedParams } from "./options.js";
import { otherFields } from "./other-tables.js";
import { recipe } from "./recipes.js";
import {
  attached,
  attachments,
  carriedOver,
  combines,
  dtd,
  filteredType,
  format,
  hasOldParams,
  rules,
  schemas,
  settings,
  stable,
  target,
} from "./session.js";

const foundTypes = computed(() => {
  const { hierarchy } = settings.value;
  return (hierarchy && (hierarchy.recordTypes ?? csvInspection.value.value?.definition.hierarchy?.recordTypes)) ?? [];
});

/** The record types that have the filter's columns. The package applies a filter to each of them. */
export const filterableTypes = computed(() => {
  const { filter, computed: formulas = {} } = options.value;
  const named = columnsIn(filter ?? "").filter((name) => !Object.keys(formulas).some((each) => sameName(each, name)));
  return foundTypes.value.filter(
    ({ fields = [] }) =>
      filter !== undefined && named.every((name) => fields.some((each) => sameName(each.name, name))),
  );
});

/** Below one header, a column means another thing in each type of row. So a filter is for one of them. */
export const typeOfFilter = computed(() => {
  const fitting = filterableTypes.value;
  if (fitting.length < 2 || filteredType.value === null) return undefined;
  return fitting.find(({ value }) => value === filteredType.value) ?? fitting[0];
});

/** The field of a record type that holds its value. */
export function typeColumnOf({ fields = [] }: RecordType): string | undefined {
  const field = settings.value.hierarchy!.recordTypeField;
  return typeof field === "string" ? field : fields.find(({ position }, at) => (position ?? at + 1) === field)?.name;
}

/** What comes before the user's filter, to keep it to its type. */
export const filterOpening = computed(() => {
  const type = typeOfFilter.value;
  const column = type && typeColumnOf(type);
  return column ? `IF(EXACT(TRIM(${referenceTo(column)}), "${type.value.replaceAll('"', '""')}"), ` : "";
});

/** Below a header, types such as INV-1 and INV-2 are ids in a flat list, and nesting would put one inside another. */
export const typesLookLikeIds = computed(() => {
  const types = settings.value.hierarchy?.recordTypes ? [] : foundTypes.value;
  const hasHeader = types.some(({ fields = [] }) => fields.some(({ name }) => !/^Field\d+$/.test(name)));
  return types.length > 1 && hasHeader && types.every(({ value }) => /\d/.test(value));
});

const jobSettings = stable(() => {
  if (format.value === "xml") return withColumnsInOrder(patched(options.value, givenRecord.value));
  const { filter } = options.value;
  if (filterOpening.value) return { ...options.value, filter: `${filterOpening.value}${filter}, TRUE)` };
  return withColumnsInOrder(options.value);
});

export const job = computed<Job>(() => ({
  target: target.value,
  settings: jobSettings.value,
  schemas: schemas.value,
  dtd: dtd.value,
  rules: rules.value,
  facts: runFacts.value,
  attachments: attachments.value,
  combines: combines.value,
  recipe: recipe.value,
}));

/** The columns that the recipe needs, and that the table has under no such name. */
const unmatchedColumns = computed(() => {
  const found = csvInspection.value.value?.definition.fields;
  if (target.value !== "recipe" || !found) return [];
  const names = [
    ...found.filter((field) => field.import !== false).map(({ name }) => name),
    ...otherFields.value.map(({ name }) => name),
    ...Object.keys(options.value.computed ?? {}),
  ];
  return (
    recipe.value?.columns.filter(({ name, required }) => required && !names.some((each) => sameName(each, name))) ?? []
  );
});

interface Step {
  text: string;
  option: string;
  /** There can be a preview meanwhile. */
  isLast?: boolean;
}

/** What the user has yet to do before there can be any output. */
export const missingStep = computed((): Step | undefined => {
  const [attachment] = missingAttachments.value;
  if (attachment)
    return { text: `Add the file ${attachment}`, option: attachment === options.value.sample ? "schemas" : "tables" };
  if (target.value === "recipe" && !recipe.value) return { text: "Choose what to make", option: "recipe" };
  const [column] = unmatchedColumns.value;
  if (column) return { text: `Say which column holds the ${column.name}`, option: "requiredColumns" };
  if (wantedParams.value.some(({ name, required }) => required && options.value.params?.[name] === undefined)) {
    return { text: "Fill in the details", option: "params" };
  }
  if (format.value === "csv" && !Object.values(settings.value.tables ?? {}).every(isJoined)) {
    return { text: "Say how the tables join", option: "tables" };
  }
  return mappingStep() ?? lastStep();
});

/** The further tables that were given for earlier data. */
export const oldTables = computed(() => {
  const sources = Object.values(options.value.tables ?? {}).map(({ source }) => attached(source));
  return carriedOver.value.filter((file) => sources.includes(file));
});

function lastStep(): Step | undefined {
  const step = (text: string, option: string): Step => ({ text, option, isLast: true });
  if (factsClash.value) return step("Say whether your answers hold for all files", "answers");
  if (typesLookLikeIds.value) return step("Say whether the rows are to be grouped", "grouping");
  if (oldTables.value[0]) return step(`Confirm ${oldTables.value[0].name}, or replace it`, "tables");
  const hasDetails = wantedParams.value.length + constants.value.length > 0;
  return hasOldParams.value && hasDetails ? step("Confirm the details", "params") : undefined;
}

function mappingStep(): Step | undefined {
  const lacksShape =
    target.value === "check"
      ? schemas.value.length + rules.value.length === 0
      : isMapping(target.value) && !shapeSource.value;
  if (lacksShape) return { text: "Add the schema that the XML must follow", option: "schemas" };
  if (!isMapping(target.value)) return undefined;
  if (shapeSource.value !== "schema" && !settings.value.links)
    return { text: "Link a column to an item", option: "links" };
  if (schemaTop.value.value && !hasRoot.value) return { text: "Choose the root element", option: "root" };
  return linkState.value.value?.open.length
    ? { text: "Link the required items that are still open", option: "links" }
    : undefined;
}
