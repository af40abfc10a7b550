// Does what a message advises.
import type { Remedy } from "rowtree";
import { inLongForm, optionsFor, type Settings } from "../job/settings.js";
import { chooseRecord, setRepeated } from "./record.js";
import { change, settings, target } from "./session.js";

export function canApply({ option, value }: Remedy): boolean {
  return value !== undefined && option !== "layout" && optionsFor(target.value).includes(option);
}

/** A remedy adds to the names and entries that an option already has. */
function merged(old: unknown, value: unknown): unknown {
  if (typeof old !== "object" || typeof value !== "object" || old === null || value === null) return value;
  if (!Array.isArray(value)) return Array.isArray(old) ? value : { ...old, ...value };
  const areNames = Array.isArray(old) && value.every((each) => typeof each === "string");
  return areNames ? [...new Set<unknown>([...old, ...value])] : value;
}

export function applyRemedy({ option, value }: Remedy): void {
  const long: Settings = inLongForm({ [option]: value });
  if (option === "nodePath") chooseRecord(long.nodePath);
  else if (option === "repeated") setRepeated(value === "columns" ? value : undefined);
  else if (option === "headingLine") chooseHeadingLine(Number(value));
  else change({ [option]: merged(settings.value[option], long[option] ?? value) });
}

export function chooseHeadingLine(headingLine: number): void {
  change({ headingLine, headerRows: undefined, dataStartLine: undefined });
}
