import { storeAsFile } from "#storage";
import { csvToXml } from "../convert/presets.js";
import type { TaskContext } from "./options.js";
import { performTask } from "./perform.js";
import type { TaskDefinition, TaskResult } from "./types.js";

/** Runs a CSV-to-XML task. A failure rejects, unless the task is `optional`. */
export function runTask(definition: TaskDefinition, context?: TaskContext): Promise<TaskResult> {
  return performTask(definition, context, { convert: csvToXml, store: storeAsFile });
}
