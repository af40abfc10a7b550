// The command's operands as sources.
import type { Source } from "../index.js";
import { fromFile } from "../node/from-file.js";
import { optionError } from "../options/parse.js";
import type { Flag } from "./command.js";

export interface Inputs {
  sources: Source[];
  /** Called once the output is on the disk, with whether each source converted. */
  confirm?(converted: boolean[]): Promise<void>;
  /** Called last, however the command ends. */
  close?(): Promise<void>;
}

/** Flags of every command that reads sources. */
export const inputFlags: Flag[] = [];

export function openInputs(operands: string[], _flags: Record<string, unknown>, _signal: AbortSignal): Promise<Inputs> {
  if (operands.length === 0 && process.stdin.isTTY) throw optionError("name an input file, or - for standard input");
  const names = operands.length > 0 ? operands : ["-"];
  return Promise.resolve({ sources: names.map((name) => (name === "-" ? process.stdin : fromFile(name))) });
}
