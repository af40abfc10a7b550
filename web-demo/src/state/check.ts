// The verdict on XML files against a schema.
import { computed } from "@preact/signals";
import { validateXml, writeCsv } from "rowtree/worker";
import { download } from "../files/download.js";
import { callOptions, outputName, sourceOf, unchecked } from "../job/job.js";
import { watchScan } from "./inspections.js";
import { job } from "./job.js";
import { resource } from "./resource.js";
import { files, rules, schemas, target } from "./session.js";

const canCheck = computed(() => {
  const hasStandard = schemas.value.length > 0 ? job.value.settings.mainSchema !== undefined : rules.value.length > 0;
  return target.value === "check" && files.value.length > 0 && hasStandard;
});

export const verdict = resource((signal) => {
  if (!canCheck.value) return undefined;
  const { facts } = job.value;
  const options = { ...callOptions(job.value, files.value), onProgress: watchScan, signal };
  return validateXml(
    files.value.map((file) => sourceOf(file, facts)),
    unchecked(options),
  );
});

export async function downloadFaults(): Promise<void> {
  const rows = (verdict.value.value?.errors ?? []).map(({ file, line, column, path, value, code, rule, cause }) => ({
    File: file,
    Line: line ?? "",
    Column: column ?? "",
    Path: path,
    Value: value ?? "",
    Fault: cause,
    Code: rule ?? code,
  }));
  download(await writeCsv(rows, { bom: true }).blob(), outputName(job.value, files.value));
}
