// The words of one language's dates, from the engine's Intl, in the form of cpp/values/month_names.h.

const MONTHS = Array.from({ length: 12 }, (_, month) => Date.UTC(2026, month, 15, 14));
const WEEK = Array.from({ length: 7 }, (_, day) => Date.UTC(2026, 0, day + 1, 14));

function wordsOf(locale: string, style: Intl.DateTimeFormatOptions, moment: number, types: string[]): string[] {
  const parts = new Intl.DateTimeFormat(locale, { ...style, calendar: "gregory", timeZone: "UTC" }).formatToParts(
    moment,
  );
  return parts.flatMap(({ type, value }) => (types.includes(type) ? (value.match(/[\p{L}\p{M}]+/gu) ?? []) : []));
}

function isKnown(locale: string): boolean {
  try {
    return Intl.DateTimeFormat.supportedLocalesOf(locale).length > 0;
  } catch {
    return false;
  }
}

/** Empty for a language that the engine does not know. */
export function monthNames(locale: string): string {
  if (!isKnown(locale)) return "";
  // Many languages decline a month's name beside a day.
  const written = (["long", "short"] as const).flatMap((month) =>
    [{ month }, { month, day: "numeric" as const }].map((style) =>
      MONTHS.map((moment) => wordsOf(locale, style, moment, ["month"]).at(-1) ?? ""),
    ),
  );
  const shortened = written.map((year) => year.map((name) => name.slice(0, 3)));
  const typed = [...written, ...shortened].map((year) =>
    year.map((name) => name.normalize("NFD").replace(/[\u0300-\u036F]/g, "")),
  );
  const years = [...written, ...shortened, ...typed];
  const isOneMonth = (name: string, month: number): boolean =>
    years.every((year) => year.every((other, at) => other !== name || at === month));
  const months = years.flatMap((year) => year.map((name, month) => (isOneMonth(name, month) ? name : "")));
  const styles = [{ dateStyle: "full", timeStyle: "short" }, { dateStyle: "long" }, { weekday: "short" }] as const;
  const others = WEEK.flatMap((day) => styles.flatMap((style) => wordsOf(locale, style, day, ["weekday", "literal"])));
  return `${months.join("|")}|\n${[...new Set(others)].join("|")}|`;
}
