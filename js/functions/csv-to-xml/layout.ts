import type { WasmName } from "../../engine/engine.js";
import type { Job } from "../../engine/job.js";
import type { Input } from "../../io/input/input.js";
import type { Run } from "../../engine/run.js";
import type { Shape } from "../../base/declare.js";
import type { Linked } from "../table-source.js";

/** One way to write rows as XML. */
export interface Layout {
  /** As registered in cpp/jobs. */
  job: string;
  wasm?: WasmName;
  /** The options that it takes beside the common, CSV and formatting ones. */
  options: Shape;
  takesManyFiles: boolean;
  /** For a table of objects: the columns that it uses, if not all. */
  linkedColumns?(options: object): Linked;
  /** Gives the job's options and further inputs: the place to load schemas, say. */
  prepare?(run: Run, options: object, input: Input): Promise<Partial<Job>>;
}
