/** A task definition with these parameters. */
export function task(inputParameters, more = {}) {
  return {
    name: "file-conversion-csv-to-xml",
    taskReferenceName: "convert",
    type: "SUB_WORKFLOW",
    inputParameters,
    ...more,
  };
}
