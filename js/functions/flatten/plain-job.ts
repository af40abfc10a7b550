import type { Job } from "../../engine/job.js";

/** With these, rows need the table stages (cpp/jobs/main/staged_xml_table.cpp), or may. */
const STAGE_OPTIONS = ["computed", "filter", "optionalColumns", "overrides", "requiredColumns", "tables"];

/** Without stages, a job has a twin in the small module for XML. */
export function plainJob(name: string, options: Record<string, unknown>): Partial<Job> {
  const hasStages =
    options.types === "detect" || options.includeInputFile || STAGE_OPTIONS.some((key) => options[key] !== undefined);
  return hasStages ? {} : { name: `${name}-plain`, wasm: "xmlWasm" };
}
