// The verdict on XML files against a schema.
import { computed } from "@preact/signals";
import { validateXml, writeCsv } from "rowtree/worker";
import { download } from "../files/download.js";
import { fileOptions, outputName, plainOptions, sourceOf, unchecked } from "../job/job.js";
import { job, watchScan } from "./inspections.js";
import { resource } from "./resource.js";
import { files, target } from "./session.js";

const canCheck = computed(
  () => target.value === "check" && files.value.length > 0 && job.value.settings.mainSchema !== undefined,
);

export const verdict = resource((signal) => {
  if (!canCheck.value) return undefined;
  const { encodings } = job.value;
  const options = { ...plainOptions(job.value), ...fileOptions(job.value), onProgress: watchScan, signal };
  return validateXml(
    files.value.map((file) => sourceOf(file, encodings)),
    unchecked(options),
  );
});

export async function downloadFaults(): Promise<void> {
  const rows = (verdict.value.value?.errors ?? []).map(({ file, line, column, path, value, code, cause }) => ({
    File: file,
    Line: line ?? "",
    Column: column ?? "",
    Path: path,
    Value: value ?? "",
    Fault: cause,
    Code: code,
  }));
  download(await writeCsv(rows, { bom: true }).blob(), outputName(job.value, files.value));
}
