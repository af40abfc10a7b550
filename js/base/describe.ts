// What a declaration says of its option, as plain data: enough to make a form's control.
import type * as v from "valibot";
import type { Shape } from "./declare.js";

export interface OptionDescription {
  /** A "list" is one of texts. "other" stands for objects, functions, files, and a mix of kinds. */
  kind: "boolean" | "number" | "text" | "choice" | "list" | "other";
  /** All the values of a "choice". */
  choices?: string[];
  /** Absent where the job detects the value, or does without. */
  default?: unknown;
  help: string;
}

type Schema = v.GenericSchema & { wrapped?: Schema; item?: Schema; options?: string[] };

function kindOf(schema: Schema): Pick<OptionDescription, "kind" | "choices"> {
  const { type, wrapped, item, options = [] } = schema;
  if (wrapped) return kindOf(wrapped);
  if (type === "boolean" || type === "number") return { kind: type };
  if (type === "picklist") return { kind: "choice", choices: [...options] };
  if (type === "string") return { kind: "text" };
  return { kind: item?.type === "string" ? "list" : "other" };
}

export function describe(declared: Shape[string]): OptionDescription {
  const { help, default: byDefault } = declared;
  return { ...kindOf(declared), ...(byDefault !== undefined && { default: byDefault }), help };
}
