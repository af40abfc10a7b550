// What a subcommand declares, and what the frame gives it to work with.
import type { Conversion, GeneratedDocument, Report, Sequence, Source } from "../index.js";
import type { PendingFile } from "../io/node/pending-file.js";
import type { Shape } from "../base/declare.js";
import type { OutputFormat, Target } from "./output-format.js";

export interface Command {
  name: string;
  summary: string;
  /** Its flags come from these. */
  options: Shape;
  /** "one" and "many" are sources. With "own", the command reads its one operand itself. */
  inputs: "one" | "many" | "own";
  /** Which files of a folder it takes: XML, or else tables. */
  reads?: string | undefined;
  /** The formats that -o and --to may ask of it. Absent if -o names a folder for whatever it makes. */
  writes?: readonly OutputFormat[];
  /** It is `convert` for one kind of input and output, and gives way to that for another output. */
  isPreset?: boolean;
  /** It prints text, or JSON with --json or with an -o that ends in .json. */
  hasJsonFlag?: boolean;
  /** For --help, where the operand is not an input: "<task.json>". */
  operand?: string;
  /** Flags that are no option of the library, in commander's notation. */
  flags?: Flag[];
  /** Arguments after the command's name. */
  examples: string[];
  /** "failed" keeps all that it wrote, but exits as a failure does. "partial" exits as when one of several files fails. */
  run(call: Call): Promise<void | "failed" | "partial">;
}

export interface Flag {
  /** Such as "--input <key=value>". */
  usage: string;
  help: string;
  /** Its values are gathered in an array. */
  isRepeatable?: boolean;
}

export interface Call {
  operands: string[];
  /** At least one, unless `inputs` is "own". */
  sources: [Source, ...Source[]];
  /** The config's and the flags' options, with callbacks for the terminal. The library validates them. */
  options: object;
  /** Those of `options` that come from the config alone. */
  configNames: string[];
  /** The command's own flags, by their camelCase names. */
  flags: Record<string, unknown>;
  /** The value of -o. */
  output: string | undefined;
  target: Target;
  /** Sends a result, or text that may come in pieces, to -o or stdout, and tracks its report. */
  write: (result: Conversion | string | Iterable<string> | AsyncIterable<string>) => Promise<void>;
  /** Takes a report for --report and the exit code, when the result is not given to `write`. */
  track: (report: Promise<Report>) => void;
  /** An error in the command's words. */
  describe: (error: unknown) => string;
  /** A file that appears only if the whole command succeeds. It may not be one of the inputs. */
  createFile: (path: string) => PendingFile;
  /** Saves each table or document as such a file in a folder, and tracks the report. */
  writeFolder: (result: Conversion | Sequence<GeneratedDocument>, folder: string) => Promise<void>;
  /** Sends text to stdout, for a command whose results go elsewhere. */
  print: (text: string) => unknown;
}
