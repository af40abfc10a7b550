// Text on show. It is only ever put in text nodes, so markup in it stays text.
import type { ComponentChildren, VNode } from "preact";

const MOST_CHARACTERS = 6000;

/** In each pattern, the groups are in the order of the classes. */
const SYNTAX = {
  xml: { pattern: /(<[?!][^>]*>)|(<\/?[^\s<>]+|\/?>)|("[^"<]*")(?=[^<>]*>)/g, classes: ["faint", "tag", "string"] },
  json: { pattern: /("(?:[^"\\\n]|\\.)*")(?=:)|("(?:[^"\\\n]|\\.)*")/g, classes: ["tag", "plain"] },
};

export type Syntax = keyof typeof SYNTAX;

function coloured(text: string, syntax: Syntax): ComponentChildren[] {
  const { pattern, classes } = SYNTAX[syntax];
  return text.split(pattern).map((piece, at) => {
    const kind = classes[(at % (classes.length + 1)) - 1];
    return kind && piece ? <span class={kind}>{piece}</span> : piece;
  });
}

interface CodeProps {
  label: string;
  text: string;
  syntax?: Syntax;
  /** There is more than `text`. */
  isCut?: boolean;
}

export function Code({ label, text, syntax, isCut }: CodeProps): VNode {
  const start = text.slice(0, MOST_CHARACTERS);
  // Wrapping spoils indentation, but text with few line breaks cannot be read without it.
  const wraps = start.trim().split("\n", 4).length < 4;
  return (
    <pre class={wraps ? "code wrapped" : "code"} role="group" aria-label={label} tabIndex={0}>
      {syntax ? coloured(start, syntax) : start}
      {(isCut || start.length < text.length) && <span class="faint">{"\n…"}</span>}
    </pre>
  );
}
