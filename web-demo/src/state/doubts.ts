// Files that would convert without an error, though hardly as the user means. One set of settings serves every file,
// and stays for the next.
import { detectFormat, isMisreadUtf8, readStart } from "../files/start.js";
import type { Problem } from "../job/problem.js";
import type { Format } from "../job/settings.js";
import { resource } from "./resource.js";
import { files, format, settings, stable } from "./session.js";

const chosenEncoding = stable(() => settings.value.encoding);

async function doubtsAbout(all: File[], readAs: Format, encoding: string | undefined, signal: AbortSignal) {
  const found: Problem[] = [];
  for (const file of all) {
    signal.throwIfAborted();
    // The conversion names a file that cannot be read.
    const start = await readStart(file).catch(() => undefined);
    if (!start) continue;
    const doubt = (reason: string): unknown => found.push({ reason, file: file.name });
    const looksLike = detectFormat(start);
    if (start.bytes.length === 0) doubt("the file is empty");
    else if (all.length > 1 && looksLike !== readAs) {
      doubt(`this looks like ${looksLike.toUpperCase()}, but is read as ${readAs.toUpperCase()}; convert it by itself`);
    } else if (isMisreadUtf8(start, encoding)) {
      doubt(`this looks like UTF-8, and as ${encoding} some letters come out wrong; set \`encoding\` to Automatic`);
    }
  }
  return found;
}

export const doubts = resource((signal) => doubtsAbout(files.value, format.value, chosenEncoding.value, signal));
