import { RowtreeError } from "../../base/errors.js";

export function leavesFolder(what: string, folder: string): RowtreeError {
  return new RowtreeError({ code: "OPTION_TASK_PATH", reason: `${what} must name a file inside ${folder}` });
}

/** By the rules of every system at once, so that a task file means the same everywhere. */
export function checkFileName(fileName: string): void {
  const isInside = fileName.split(/[/\\]/).every((step) => step !== "" && step !== "..");
  if (!isInside || /^[a-z]:|\p{Cc}|(^|[/\\])\.$/iu.test(fileName))
    throw leavesFolder("`fileName`", "the output folder");
}
