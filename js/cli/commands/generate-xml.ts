import { saveDocuments } from "../../functions/generate/save-documents.js";
import { generateXml, toZip } from "../../index.js";
import type { Call } from "../command.js";

/** With -o, one file for each document, in that folder or zip. */
export function writeDocuments({ sources, options, output, write, track, createFolder }: Call): Promise<void> {
  if (output === undefined) return write(generateXml(sources[0], options).jsonLines());
  const pieces = generateXml(sources[0], { ...options, inPieces: true });
  if (/\.zip$/i.test(output)) return write(toZip(pieces));
  track(pieces.report);
  return saveDocuments(pieces, createFolder(output));
}
