// The extension of -o picks the format, among commands that differ only in what they write.
import { extname } from "node:path";

const FAMILIES: { commands: string[]; byExtension: Record<string, string> }[] = [
  { commands: ["xml-to-csv", "xml-to-xlsx"], byExtension: { ".csv": "xml-to-csv", ".xlsx": "xml-to-xlsx" } },
  { commands: ["read-csv", "write-csv", "write-xlsx"], byExtension: { ".csv": "write-csv", ".xlsx": "write-xlsx" } },
];

function outputIn(args: string[]): string {
  const at = args.findLastIndex((arg) => /^(-o|--output(=|$))/.test(arg));
  return at < 0 ? "" : ((args[at]?.replace(/^(-o|--output=?)/, "") || args[at + 1]) ?? "");
}

/** It comes before parsing, so that the flags are those of the command that runs. */
export function withCommandForOutput(args: string[]): string[] {
  const family = FAMILIES.find(({ commands }) => commands.includes(args[0] ?? ""));
  const chosen = family?.byExtension[extname(outputIn(args)).toLowerCase()];
  return chosen ? args.with(0, chosen) : args;
}
