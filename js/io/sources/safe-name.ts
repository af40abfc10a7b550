/** A name that a server or a sender chose, without its folders and control codes. Nothing if no name is left. */
export function safeBaseName(given: string): string | undefined {
  const name = (given.split(/[/\\]/).findLast(Boolean) ?? "").replace(/[\p{Cc}\p{Bidi_Control}]/gu, "").trim();
  return /^\.*$/.test(name) ? undefined : name;
}
