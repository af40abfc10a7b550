import { RowtreeError } from "../../base/errors.js";

const code = "OPTION_TASK_PATH";

export function leavesTaskFolder(path: string): RowtreeError {
  return new RowtreeError({ code, cause: `file://${path} must name a file inside the task's folder` });
}

export function leavesOutputFolder(): RowtreeError {
  return new RowtreeError({ code, subject: "fileName", cause: "must name a file inside the output folder" });
}

/** By the rules of every system at once, so that a task file means the same everywhere. */
export function checkFileName(fileName: string): void {
  const isInside = fileName.split(/[/\\]/).every((step) => step !== "" && step !== "..");
  if (!isInside || /^[a-z]:|\p{Cc}|(^|[/\\])\.$/iu.test(fileName)) throw leavesOutputFolder();
}
