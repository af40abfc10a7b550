// The command's operands as sources.
import { commonOptions } from "../base/common-options.js";
import { mailboxOptions } from "../functions/email/options.js";
import type { Report, Source } from "../index.js";
import { fromFile } from "../node.js";
import { optionError } from "../base/parse-options.js";
import { isNamed, listRecipes, takesPdfs } from "../base/recipes/index.js";
import type { FileKind } from "../io/file-kinds.js";
import { fromStdin } from "../io/node/from-file.js";
import type { Flag } from "./command.js";
import { openFolder } from "./folder-inputs.js";
import { isMail, mailFlags, openMail } from "./mail-inputs.js";
import { isUrl, openUrl, stallFlag, urlFlags } from "./url-inputs.js";

export interface Inputs {
  sources: Source[];
  /** Called once the output is on the disk, with the run's report. */
  confirm?(report: Report | undefined, warn: (text: string) => void): Promise<void>;
}

type Flags = Record<string, unknown>;
type Confirmable = { confirm?(): Promise<void> };

/** Flags of every command that reads sources. */
export const inputFlags: Flag[] = [...urlFlags, stallFlag, ...mailFlags];

const { attachmentName, maxMessages, stallTimeoutMs, useBody } = mailboxOptions;

/** The options behind those flags that a message may name. */
export const inputOptions = { attachmentName, maxMessages, stallTimeoutMs, useBody };

/** What these flags mean in other converters. */
const LOOK_ALIKES: Record<string, string> = {
  "--from": "; --input-format names the input's format",
  "--header": "; --header-rows says how many rows a table's header has",
};

function refuseIdleFlags(declared: Flag[], flags: Flags, needed: string): void {
  for (const { usage } of declared) {
    const [flag = ""] = usage.split(" ");
    const name = flag.slice(2).replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
    if (flags[name] !== undefined) throw optionError(`${flag} needs ${needed} as input${LOOK_ALIKES[flag] ?? ""}`);
  }
}

export function openOne(operand: string, flags: Flags): Source {
  if (operand === "-") return fromStdin();
  if (isUrl(operand)) return openUrl(operand, flags);
  if (operand.startsWith("file://") && URL.canParse(operand)) return fromFile(new URL(operand));
  // Taken for a file's name, its password would show in the error.
  const scheme = /^([a-z][\w+.-]+):\/\//i.exec(operand)?.[1];
  if (scheme) throw optionError(`${scheme}:// cannot be read; an input's URL is http, https, imap or imaps`);
  return fromFile(operand);
}

export async function openInputs(
  operands: string[],
  kind: FileKind,
  flags: Flags,
  signal: AbortSignal,
  options: Record<string, unknown>,
): Promise<Inputs> {
  if (operands.length === 0 && process.stdin.isTTY) throw optionError("name an input file, or - for standard input");
  const names = operands.length > 0 ? operands : ["-"];
  if (!names.some((name) => isUrl(name))) refuseIdleFlags(urlFlags, flags, "a URL");
  if (!names.some((name) => isMail(name, flags))) refuseIdleFlags(mailFlags, flags, "an .eml file or a mailbox");
  // The frame keeps an option's value in an array of one.
  const [maxExpansion = commonOptions.maxExpansion.default] = (flags.maxExpansion ?? []) as number[];
  const recipe = options.recipe ? (await listRecipes()).find((each) => isNamed(each, options.recipe)) : undefined;
  const readsPdfs = takesPdfs({ ...recipe?.options, ...options });
  const opened: Source[][] = [];
  for (const name of names) {
    const open = (): Source => openOne(name, flags);
    opened.push(
      isMail(name, flags)
        ? await openMail(name, open, flags, signal)
        : ((await openFolder(name, kind, maxExpansion, readsPdfs)) ?? [open()]),
    );
  }
  const sources = opened.flat();
  if (!flags.deleteFromServer) return { sources };
  const confirm: Inputs["confirm"] = async (report, warn) => {
    // A zip stands for several files in the report, which then no longer says whose they are.
    const isOneToOne = report?.files.length === sources.length;
    const lostRows = (counts: { rowsRejected: number } | undefined): boolean =>
      flags.rejects === undefined && (counts?.rowsRejected ?? 0) > 0;
    const converted = sources.map((_, at) =>
      isOneToOne
        ? report.files[at]?.status === "done" && !lostRows(report.files[at])
        : report?.allFilesTransformed && !lostRows(report),
    );
    if (lostRows(report)) warn("a message with rejected rows stays on the server; --rejects saves such rows");
    await Promise.all(sources.filter((_, at) => converted[at]).map(async (each) => (each as Confirmable).confirm?.()));
  };
  return { sources, confirm };
}
