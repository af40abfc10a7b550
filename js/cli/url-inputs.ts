// The flags that shape a request, and a URL among the operands.
import { readFileSync } from "node:fs";
import { fromUrl, type Source } from "../index.js";
import { stallOptions } from "../io/http/from-url.js";
import { systemError } from "../io/node/descriptor.js";
import { optionError } from "../base/parse-options.js";
import type { Flag } from "./command.js";
import { localPath } from "../io/node/paths.js";

export const urlFlags: Flag[] = [
  {
    usage: "--header <name:value>",
    help: "A header for each URL; may be repeated. @FILE reads one from each line of a file.",
    isRepeatable: true,
  },
  { usage: "--method <method>", help: "The request's method. By default GET, and POST with --body." },
  { usage: "--body <text>", help: "The request's body. @FILE reads it from a file." },
];

const { help, default: byDefault } = stallOptions.stallTimeoutMs;
export const stallFlag: Flag = { usage: "--stall-timeout-ms <n>", help: `${help} (default: ${byDefault})` };

export function isUrl(operand: string): boolean {
  return /^https?:\/\//i.test(operand);
}

/** Other text is passed on, for the option's own check to refuse. */
export function numberIn(flag: unknown): number | undefined {
  return (typeof flag === "string" && /^\d+$/.test(flag) ? Number(flag) : flag) as number | undefined;
}

const filesRead = new Map<string, Buffer<ArrayBuffer>>();

/** Each file is read once, since it may be a pipe that keeps a secret off the disk. */
function contentOf(value: string): string | Buffer<ArrayBuffer> {
  if (!value.startsWith("@")) return value;
  const path = localPath(value.slice(1), "what follows @");
  try {
    if (!filesRead.has(path)) filesRead.set(path, readFileSync(path));
    return filesRead.get(path)!;
  } catch (cause) {
    throw systemError("OPTION_INVALID", "cannot read it", cause, path);
  }
}

/** The files that --header and --body name. */
export function requestFiles({ header = [], body = [] }: Record<string, unknown>): string[] {
  return ([header, body].flat() as string[]).filter((value) => value.startsWith("@")).map((value) => value.slice(1));
}

function headerIn(line: string): [string, string] {
  const colon = line.indexOf(":");
  if (colon < 1) throw optionError('--header takes a name, a colon and a value, as in "Accept: text/csv"');
  return [line.slice(0, colon).trim(), line.slice(colon + 1).trim()];
}

export async function commandFetch(url: URL, init: RequestInit): Promise<Response> {
  return (await import("./fetch.js")).patientFetch(url, init);
}

export function openUrl(url: string, flags: Record<string, unknown>): Source {
  const { header = [], method, body } = flags as { header?: string[]; method?: string; body?: string };
  const lines = header.flatMap((value) => String(contentOf(value)).split("\n")).filter((line) => line.trim());
  return fromUrl(url, {
    headers: lines.map((line) => headerIn(line)),
    fetch: commandFetch,
    method: method?.toUpperCase(),
    body: body === undefined ? undefined : contentOf(body),
    stallTimeoutMs: numberIn(flags.stallTimeoutMs),
  });
}
