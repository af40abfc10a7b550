// Answers the core's questions (cpp/base/host.h) from the engine's own Unicode and time zone data.
import { monthNames } from "./month-names.js";
import type { Host } from "./wasm.js";

function offsetFormat(timeZone: string): Intl.DateTimeFormat | undefined {
  try {
    return new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
  } catch {
    return undefined;
  }
}

const MOST_ZONES = 1000;
const zones = new Map<string, Intl.DateTimeFormat | undefined>();
const categories = new Map<string, RegExp>();
let collation: { locale: string; collator: Intl.Collator } | undefined;

export const host: Host = {
  changeCase: (text, toUpper) => (toUpper ? text.toUpperCase() : text.toLowerCase()),
  collate(locale, left, right) {
    // English has Unicode's default order, whereas no locale at all would mean the machine's.
    if (collation?.locale !== locale)
      collation = { locale, collator: new Intl.Collator(locale || "en", { sensitivity: "accent" }) };
    return collation.collator.compare(left, right);
  },
  monthNames,
  now: () => Date.now(),
  inCategory(category, codePoint) {
    const pattern = categories.get(category) ?? new RegExp(`\\p{gc=${category}}`, "u");
    categories.set(category, pattern);
    return pattern.test(String.fromCodePoint(codePoint));
  },
  zoneOffset(zone, unixSeconds) {
    if (zone === "") return Math.round(-60 * new Date(unixSeconds * 1000).getTimezoneOffset());
    if (zones.size > MOST_ZONES) zones.clear();
    if (!zones.has(zone)) zones.set(zone, offsetFormat(zone));
    const moment = new Date(unixSeconds * 1000);
    const text = Number.isNaN(moment.getTime()) ? undefined : zones.get(zone)?.format(moment);
    if (text === undefined) return undefined;
    // "GMT", "GMT+05:30", or "GMT-00:25:21" for a zone's early years.
    const [, sign, hours = 0, minutes = 0, seconds = 0] = /GMT([^\d])(\d+):(\d+)(?::(\d+))?/.exec(text) ?? [];
    return (sign === "+" ? 1 : -1) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
  },
};
