// generate-xml's `-o DIR`: one file for each document.
import { generateXml } from "../index.js";
import type { PendingFile } from "../io/node/pending-file.js";
import type { Call } from "./command.js";
import type { CreateInFolder } from "../io/node/outputs.js";

const BEFORE_XML = ',"xml":"';

/** Takes documents as JSON Lines, in pieces, so that none has to fit in memory. */
class DocumentFiles {
  readonly #create: CreateInFolder;
  readonly #decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  #file: PendingFile | undefined;
  #unread = "";

  constructor(create: CreateInFolder) {
    this.#create = create;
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
    this.#file = this.#create(String(id), ".xml");
    return text.slice(end + BEFORE_XML.length);
  }

  #writeXml(escaped: string): void {
    this.#file?.write(JSON.parse(`"${escaped}"`) as string);
  }
}

export async function writeDocuments({ sources, options, output, write, track, createFolder }: Call): Promise<void> {
  const documents = generateXml(sources[0], options).jsonLines();
  if (output === undefined) return write(documents);
  const files = new DocumentFiles(createFolder(output));
  track(documents.report);
  await documents.writeTo((chunk) => files.write(chunk));
}
