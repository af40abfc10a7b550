export { runTask } from "./run-task.js";
export type * from "./types.js";
export type { TaskContext } from "./options.js";
