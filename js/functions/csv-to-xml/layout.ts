import type { WasmName } from "../../engine/engine.js";
import type { Run } from "../../engine/run.js";
import type { Shape } from "../../base/declare.js";

/** One way to write rows as XML. */
export interface Layout {
  /** As registered in cpp/jobs. */
  job: string;
  wasm?: WasmName;
  /** The options that it takes beside the common, CSV and formatting ones. */
  options: Shape;
  /**
   * If so, the job runs once for each file with `part: { first, last, failed }`, and opens the document only when
   * `first` and closes it only when `last`. With `failed` it gets no input, and writes what stands for a failed file.
   */
  takesManyFiles: boolean;
  /** Gives the job's options: the place to load schemas, say. */
  prepare?(run: Run, options: object): Promise<object>;
}
