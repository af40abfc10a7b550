// JSON for people to read: safe on a terminal, and written in pieces, since a document's tree may be very deep.
import { printable } from "./terminal.js";

/** Further levels are not indented more, or the spaces would outgrow the data. */
const MOST_INDENTS = 50;
const PIECE_LENGTH = 2 ** 16;

type Member = [label: string, value: unknown];

function hasJson(value: unknown): value is { toJSON(): unknown } {
  return typeof (Object(value) as { toJSON?: unknown }).toJSON === "function";
}

function membersOf(value: object): Member[] {
  if (Array.isArray(value)) return value.map((item) => ["", item]);
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  return members.map(([key, member]) => [`${printable(JSON.stringify(key))}: `, member]);
}

/** As `JSON.stringify(root, undefined, 2)` and a line feed. */
export function* asJson(root: unknown): Generator<string, void> {
  const open: { members: Member[]; next: number; closer: string }[] = [];
  const newLine = (): string => `\n${"  ".repeat(Math.min(open.length, MOST_INDENTS))}`;
  const start = (given: unknown): string => {
    const value = hasJson(given) ? given.toJSON() : given;
    if (typeof value !== "object" || value === null) return printable(JSON.stringify(value) ?? "null");
    open.push({ members: membersOf(value), next: 0, closer: Array.isArray(value) ? "]" : "}" });
    return Array.isArray(value) ? "[" : "{";
  };
  let text = start(root);
  for (let level = open.at(-1); level; level = open.at(-1)) {
    const member = level.members[level.next++];
    if (!member) open.pop();
    if (member) text += (level.next > 1 ? "," : "") + newLine() + member[0] + start(member[1]);
    else text += (level.next > 1 ? newLine() : "") + level.closer;
    if (text.length < PIECE_LENGTH) continue;
    yield text;
    text = "";
  }
  yield `${text}\n`;
}
