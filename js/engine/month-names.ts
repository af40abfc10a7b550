// The words of one language's dates, from the engine's Intl, in the form of cpp/values/month_names.h.

const MONTHS = Array.from({ length: 12 }, (_, month) => Date.UTC(2026, month, 15, 14));
const WEEK = Array.from({ length: 7 }, (_, day) => Date.UTC(2026, 0, day + 1, 14));

/** What Windows and Excel write, and Intl does not. */
const OTHER_NAMES: Record<string, Record<number, string>> = { de: { 0: "Jänner", 2: "Mrz" } };

function partsOf(locale: string, style: Intl.DateTimeFormatOptions, moments: number[]): Intl.DateTimeFormatPart[][] {
  const format = new Intl.DateTimeFormat(locale, { calendar: "gregory", timeZone: "UTC", ...style });
  return moments.map((moment) => format.formatToParts(moment));
}

const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{M}]+/gu) ?? [];

/** Without the punctuation around it. Empty if it has no letter. */
const phraseIn = (text: string): string => (/\p{L}/u.test(text) ? text.replace(/^[\s,.]+|[\s,.]+$/g, "") : "");

/** With the letters that are joined to its front, as Hebrew's "in" is. */
function monthIn(parts: Intl.DateTimeFormatPart[]): string {
  const at = parts.findIndex(({ type }) => type === "month");
  const name = phraseIn(parts[at]?.value ?? "");
  return name && (/\p{L}*$/u.exec(parts[at - 1]?.value ?? "")?.[0] ?? "") + name;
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
    [{ month }, { month, day: "numeric" as const }].map((style) => partsOf(locale, style, MONTHS).map(monthIn)),
  );
  const lastWords = written.map((year) => year.map((name) => wordsIn(name).at(-1) ?? ""));
  const shortened = lastWords.map((year) => year.map((name) => name.slice(0, 3)));
  const other = MONTHS.map((_, month) => OTHER_NAMES[new Intl.Locale(locale).language]?.[month] ?? "");
  const spelled = [...written, ...lastWords, ...shortened, other];
  const typed = spelled.map((year) =>
    year.map((name) =>
      name
        .normalize("NFD")
        .replace(/[\u0300-\u036F]/g, "")
        .replace("’", "'"),
    ),
  );
  const years = [...new Map([...spelled, ...typed].map((year) => [year.join(), year])).values()];
  const isOneMonth = (name: string, month: number): boolean =>
    years.every((year) => year.every((rival, at) => rival !== name || at === month));
  const months = years.flatMap((year) => year.map((name, month) => (isOneMonth(name, month) ? name : "")));
  const { calendar } = new Intl.DateTimeFormat(locale).resolvedOptions();
  const styles = [
    { dateStyle: "full", timeStyle: "short" },
    { dateStyle: "long" },
    { dateStyle: "full", ...(calendar === "buddhist" && { calendar }) },
    { dateStyle: "medium" },
    { weekday: "short" },
  ] as const;
  const others = styles
    .flatMap((style) => partsOf(locale, style, WEEK).flat())
    // Thai joins a word to the weekday.
    .flatMap((part, at, parts) =>
      part.type === "weekday"
        ? [part, { ...part, value: part.value + (/^[\p{L}\p{M}]*/u.exec(parts[at + 1]?.value ?? "")?.[0] ?? "") }]
        : [part],
    )
    .filter(({ type }) => ["weekday", "literal", "era"].includes(type))
    .flatMap(({ value }) => [phraseIn(value), ...wordsIn(value)]);
  return `${months.join("|")}|\n${[...new Set(others)].join("|")}|\n${calendar}`;
}
