// generate-xml's `-o DIR`: one file for each document.
import { mkdirSync, rmdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { FileNames, generateXml } from "../index.js";
import { systemError } from "../io/node/descriptor.js";
import type { PendingFile } from "../io/node/pending-file.js";
import type { Call } from "./command.js";

const BEFORE_XML = ',"xml":"';

/** Returns a function that removes what it made, if that is still empty. */
function makeFolder(folder: string): () => void {
  let outermost: string | undefined;
  try {
    outermost = mkdirSync(resolve(folder), { recursive: true });
  } catch (cause) {
    throw systemError("OUTPUT_WRITE", "cannot make it a folder for the documents", cause, folder);
  }
  return () => {
    try {
      for (let made = resolve(folder); outermost && made.startsWith(outermost); made = dirname(made)) rmdirSync(made);
    } catch {
      // Someone else has put a file there.
    }
  };
}

/** Takes documents as JSON Lines, in pieces, so that none has to fit in memory. */
class DocumentFiles {
  readonly #folder: string;
  readonly #createFile: (path: string) => PendingFile;
  readonly #names = new FileNames();
  readonly #decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  #file: PendingFile | undefined;
  #unread = "";

  constructor(folder: string, createFile: (path: string) => PendingFile) {
    this.#folder = folder;
    this.#createFile = createFile;
    const removeFolder = makeFolder(folder);
    process.once("exit", (code) => code !== 0 && removeFolder());
  }

  write(chunk: Uint8Array): void {
    const lines = (this.#unread + this.#decoder.decode(chunk, { stream: true })).split("\n");
    const unfinished = lines.pop() ?? "";
    for (const line of lines) {
      this.#writeXml(this.#afterId(line).slice(0, -'"}'.length));
      this.#file?.close();
      this.#file = undefined;
    }
    this.#unread = this.#afterId(unfinished);
    if (!this.#file) return;
    // No escape of JSON has this character in it.
    const end = this.#unread.lastIndexOf(">") + 1;
    this.#writeXml(this.#unread.slice(0, end));
    this.#unread = this.#unread.slice(end);
  }

  /** Opens the next file if `text` starts a document and holds all of its id. */
  #afterId(text: string): string {
    const end = this.#file ? -1 : text.indexOf(BEFORE_XML);
    if (end < 0) return text;
    const { id } = JSON.parse(`${text.slice(0, end)}}`) as { id: string | number };
    this.#file = this.#createFile(join(this.#folder, this.#names.take(String(id), ".xml")));
    return text.slice(end + BEFORE_XML.length);
  }

  #writeXml(escaped: string): void {
    this.#file?.write(JSON.parse(`"${escaped}"`) as string);
  }
}

export async function writeDocuments({ sources, options, output, write, track, createFile }: Call): Promise<void> {
  const documents = generateXml(sources[0], options).jsonLines();
  if (output === undefined) return write(documents);
  const files = new DocumentFiles(output, createFile);
  track(documents.report);
  await documents.writeTo((chunk) => files.write(chunk));
}
