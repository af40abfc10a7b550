import { normalizeEncoding } from "@exodus/bytes/encoding-lite.js";

/** The WHATWG standard reads these as windows-1252. Programs write them above UTF-8, of which ASCII is a part. */
const ASCII = /^\s*((us-)?ascii|ansi_x3\.4-1968)\s*$/i;

/** The standard name of an encoding, such as "windows-1252" for "latin1". Nothing if it cannot be read. */
export function encodingNamed(label: string): string | undefined {
  const name = ASCII.test(label) ? "utf-8" : normalizeEncoding(label);
  return name === null || name === "replacement" ? undefined : name;
}
