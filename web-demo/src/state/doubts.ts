// Files that would convert without an error, though hardly as the user means. One set of settings serves every file,
// and stays for the next.
import type { Remedy } from "rowtree";
import type { InputFile } from "../files/input-file.js";
import { isMisreadUtf8, readStart } from "../files/start.js";
import type { Problem } from "../job/problem.js";
import { type Format, formatOf } from "../job/settings.js";
import { resource } from "./resource.js";
import { facts, files, format, settings, stable, target } from "./session.js";

const chosenEncoding = stable(() => settings.value.encoding);

async function doubtsAbout(all: InputFile[], readAs: Format, forAll: string | undefined, signal: AbortSignal) {
  const own = facts.value;
  const found: Problem[] = [];
  for (const file of all) {
    signal.throwIfAborted();
    // The conversion names a file that cannot be read.
    const start = await readStart(file).catch(() => undefined);
    if (!start) continue;
    const doubt = (cause: string, ...remedies: Remedy[]): unknown => found.push({ cause, remedies, file: file.name });
    const encoding = own.get(file)?.encoding ?? forAll;
    if (start.bytes.length === 0) doubt("the file is empty");
    else if (all.length > 1 && formatOf(start.syntax) !== readAs) {
      doubt(
        `this is ${start.syntax === "csv" ? "a table" : start.syntax.toUpperCase()}, unlike the others, so your choices may not fit it`,
      );
    } else if (!start.isPacked && isMisreadUtf8(start, encoding)) {
      const remedy = { option: "encoding", value: "utf-8", effect: "reads it as UTF-8" };
      doubt(`this looks like UTF-8, and as ${encoding} some letters come out wrong`, remedy);
    }
  }
  return found;
}

export const doubts = resource((signal) =>
  target.value === "roundTrip" ? undefined : doubtsAbout(files.value, format.value, chosenEncoding.value, signal),
);
