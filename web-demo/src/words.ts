// Numbers as people read them.

export function formatNumber(value: number): string {
  return value.toLocaleString("en");
}

/** "1 row", "2,000 rows". */
export function counted(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1000) return counted(Math.round(bytes), "byte");
  const power = Math.min(4, Math.floor(Math.log10(bytes * 1.0005) / 3));
  const value = bytes / 1000 ** power;
  return `${value.toFixed(value < 10 ? 1 : 0)} ${["", "kB", "MB", "GB", "TB"][power]}`;
}

export function formatDuration(seconds: number): string {
  const whole = Math.max(1, Math.round(seconds));
  return whole < 90 ? counted(whole, "second") : counted(Math.round(whole / 60), "minute");
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function sentence(text: string): string {
  return capitalized(text) + (/[.?]$/.test(text) ? "" : ".");
}

/** "a, b and 3 more". */
export function listed(names: string[], most = 4): string {
  return names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}
