import type { Job } from "../../engine/job.js";

/** With these, rows need the table stages (cpp/jobs/main/staged_xml_table.cpp), or may. */
const STAGE_OPTIONS = ["computed", "filter", "includeInputFile", "optionalColumns", "overrides", "tables"];

/** Without stages, a job has a twin in the small module for XML. */
export function plainJob(name: string, options: { types?: string }): Partial<Job> {
  const hasStages =
    options.types === "detect" || Object.entries(options).some(([key, value]) => value && STAGE_OPTIONS.includes(key));
  return hasStages ? {} : { name: `${name}-plain`, wasm: "xmlWasm" };
}
