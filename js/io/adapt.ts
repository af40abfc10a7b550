// Every kind of Source as a LazySource's parts. Nothing here throws or reads before `open`.
import { readBlob } from "#platform";
import { isPlainObject } from "../base/declare.js";
import { RowtreeError } from "../base/errors.js";
import { badOption } from "../base/parse-options.js";
import { fromUrl } from "./http/index.js";
import { holdsTheFile } from "./http/request.js";
import { asBytes, destroy, holdErrors, readIterable, readStream, readWhole } from "./sources/readings.js";
import { LazySource, type LazySourceParts, type Reading } from "./sources/source.js";

/** A URL, a file name with a usual extension, a path from a root, and a path of plain names. */
const LOCATIONS = [
  /^(?:https?|file):\/\/[^\s,;]+$/i,
  /^[^\r\n,;|\t<"]+\.(?:[ct]sv|txt|xml|xsd|sch|dtd|gz|zip|xls[xm]?|ods|(?:nd)?jsonl?|html?|pdf)$/i,
  /^(?:(?:~|\.{0,2}|[a-z]:)[/\\])[^\r\n,;|\t<"]+$/i,
  /^(?=\P{L}*\p{L})(?=.{5})[\p{L}\d_.@-]+(?:[/\\][\p{L}\d_.@-]+)+$/u,
];

function isLocation(text: string): boolean {
  return text.length < 4096 && !text.includes("\n") && LOCATIONS.some((pattern) => pattern.test(text));
}

/** A config from anyone may reach a program, so the library opens no file that an option names. */
export function refusePaths(given: object | undefined): void {
  if (!given) return;
  const { schemas, rules, sample, dtd, tables } = given as Record<string, unknown>;
  const refuse = (subject: string, value: unknown): void => {
    if (typeof value !== "string" || !isLocation(value)) return;
    const way = { schemas: "fromSchemaFiles", rules: "fromRuleFiles" }[subject] ?? "fromFile";
    const cause = `has the path ${JSON.stringify(value)}, and only the command opens paths; use ${way} from "rowtree/node", or fromConfigFile for a whole config`;
    throw badOption(subject, cause);
  };
  refuse("sample", sample);
  refuse("dtd", dtd);
  for (const file of filesIn(schemas)) refuse("schemas", file);
  for (const file of filesIn(rules)) refuse("rules", file);
  if (!isPlainObject(tables)) return;
  for (const [name, table] of Object.entries(tables))
    if (isPlainObject(table)) refuse(`tables.${name}.source`, table.source);
}

function filesIn(option: unknown): unknown[] {
  return isPlainObject(option) ? Object.values(option) : Array.isArray(option) ? option : [option];
}

function refusal(cause: string): LazySourceParts {
  return {
    open() {
      throw new RowtreeError({ code: "SOURCE_INVALID", cause });
    },
  };
}

/** Reading a stream twice would give an empty result without a word. */
const usedStreams = new WeakSet<object>();

function oneShot(stream: object, open: () => Reading, discard: () => unknown): LazySourceParts {
  return {
    discard,
    open() {
      if (usedStreams.has(stream)) throw new Error("the stream has already been read");
      usedStreams.add(stream);
      return open();
    },
  };
}

function adaptBody(message: Request | Response): LazySourceParts {
  const contentType = message.headers.get("content-type") ?? undefined;
  return {
    discard: () => message.body?.cancel(),
    async open() {
      if ("ok" in message && !holdsTheFile(message.status)) {
        throw new RowtreeError({ code: "SOURCE_HTTP_STATUS", cause: `the response has status ${message.status}` });
      }
      if (message.bodyUsed) throw new Error("its body has already been read");
      // Firefox gives a Request no `body`. It cannot be opened again either way.
      const reading = readStream(message.body ?? (await message.blob()).stream());
      return Object.assign(reading, { contentType });
    },
  };
}

/** Kinds are told by their methods, since a value may come from another frame or realm. */
function adaptData(data: unknown): LazySourceParts {
  if (data instanceof LazySource) return data.parts;
  if (data instanceof URL) return fromUrl(data).parts;
  const content = typeof data === "string" ? data : asBytes(data);
  if (content !== undefined) return { content, size: () => content.length, open: () => readWhole(content) };
  if (typeof data === "object" && data !== null) {
    if ("bodyUsed" in data) return adaptBody(data as Response);
    if ("slice" in data && "size" in data) {
      const file = data as File;
      return { name: file.name, size: () => file.size, open: () => readBlob(file) };
    }
    if ("getReader" in data) {
      const stream = data as ReadableStream<unknown>;
      return oneShot(
        stream,
        () => readStream(stream),
        () => stream.cancel(),
      );
    }
    if (Symbol.asyncIterator in data) {
      holdErrors(data);
      return oneShot(
        data,
        () => readIterable(data as AsyncIterable<unknown>),
        () => destroy(data),
      );
    }
  }
  const kind = Object.prototype.toString.call(data).slice("[object ".length, -1);
  return refusal(`a source must be a string, bytes, a Blob, a stream, a URL or { name, data }, not ${kind}`);
}

export function adaptSource(source: unknown): LazySourceParts {
  if (typeof source === "string" && isLocation(source)) {
    return refusal(
      'a string is read as content, and this one is a file name or URL; use fromFile from "rowtree/node", or fromUrl',
    );
  }
  if (typeof source !== "object" || source === null || !("data" in source) || !("name" in source)) {
    return adaptData(source);
  }
  const name = String(source.name);
  const parts = adaptData(source.data);
  const told = {
    name,
    ...("contentType" in source && typeof source.contentType === "string" && { contentType: source.contentType }),
    ...("encoding" in source && typeof source.encoding === "string" && { encoding: source.encoding }),
  };
  const needsReading = ("contentType" in told || "encoding" in told) && { content: undefined, readSmall: undefined };
  return { ...parts, ...needsReading, name, open: async (signal) => Object.assign(await parts.open(signal), told) };
}
