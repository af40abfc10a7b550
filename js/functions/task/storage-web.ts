// "#storage" for browsers: a task's files. storage-node.ts has the same exports.
import type { Conversion } from "../../engine/conversion.js";
import { optionError } from "../../base/parse-options.js";
import type { Source } from "../../io/sources/source.js";

export function openTaskFile(): Source {
  throw optionError("a browser cannot read file://; give the task a File or an http(s) URL");
}

export async function storeAsFile(conversion: Conversion): Promise<File> {
  const blob = await conversion.blob();
  return new File([blob], conversion.fileName.replace(/^.*[/\\]/, ""), { type: blob.type });
}
