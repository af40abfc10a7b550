// Tells markup and JSON from CSV, whose header may well begin with a bracket: [Order No],[Item] or <DATE>,<OPEN>.
// Each function gives nothing while the text that follows could still change its answer.

export type TextFormat = "csv" | "xml" | "json" | "html" | "spreadsheetml";

const JSON_TOKEN = /[ \t]*(?:("(?:[^"\\\r\n]|\\.)*")|-?\d[\d.eE+-]*|true|false|null|([[\]{},:\r\n]))/y;

/** It is JSON once it has a key or a line break inside its brackets, or if the first value fills its line. */
function jsonOrCsv(text: string, isAll: boolean): TextFormat | undefined {
  let depth = 0;
  let at = 0;
  let wasString = false;
  for (let token; (JSON_TOKEN.lastIndex = at), (token = JSON_TOKEN.exec(text)); at = JSON_TOKEN.lastIndex) {
    const [, string, mark = "value"] = token;
    if (mark === "\n" || mark === "\r" || (mark === ":" && wasString)) return "json";
    if (depth === 0 && at > 0) return "csv";
    if (mark === "[" || mark === "{") depth++;
    else if (mark === "]" || mark === "}") depth--;
    wasString = string !== undefined;
  }
  const rest = text.slice(at);
  if (!isAll && !/[\r\n]/.test(rest)) return undefined;
  // JSON that is cut short, or written as JavaScript is, gets the JSON reader's error.
  const isCommented = depth > 0 && /^[ \t]*\/[/*]/.test(rest);
  return isCommented || /^[ \t]*("[^\r\n]*)?$/.test(rest) || /^[[\s]*\{\s*('[^']*'|\w+)\s*:/.test(text)
    ? "json"
    : "csv";
}

/** A first line such as <DATE>,<OPEN> is a header, unless the text goes on to close one of these as an element. */
function bracketedNames(text: string, isAll: boolean): TextFormat | undefined {
  if (!isAll) return undefined;
  const [line] = /^.*/.exec(text)!;
  if (/<\/|\/>|=["']/.test(line)) return "xml";
  const closed = new Set(text.match(/(?<=<\/)[^<>]+/g));
  return line.match(/(?<=<)[^<>]+/g)?.some((name) => closed.has(name)) ? "xml" : "csv";
}

/** Comments, processing instructions and white space. */
const PROLOG = /^(?:\s|<!--[^]*?-->|<\?[^]*?>)*/;
const HTML_START = /^<(!doctype\s+html|html|head|body|div|style|script|meta\s+(http-equiv|charset|name))[\s>=]/i;
const HTML_TABLE = /^<table[^>]*>\s*<(tr|thead|tbody|caption|col|colgroup)[\s>]/i;

function markupOrCsv(text: string, isAll: boolean): TextFormat | undefined {
  if (/^<([^!?A-Za-z_:\u0080-\uFFFF]|![^A-Za-z-])/.test(text)) return "csv";
  if (/^<[^<>=/!?\r\n]+>( *[,;|]|\t+\S)/.test(text)) return bracketedNames(text, isAll);
  const start = text.replace(PROLOG, "");
  if (HTML_START.test(start) || HTML_TABLE.test(start)) return "html";
  // The first tag must be whole, and so must what tells a header or a table from an element.
  const isOpen = /^(<!--|<\?|(<[^>]*)?$|<[^<>=/]*>[ \t]*$|<table[^>]*>\s*(<\w*)?$)/i.test(start);
  if (isOpen && !isAll) return undefined;
  const isWorkbook = /^<(\w+:)?Workbook\s[^>]*urn:schemas-microsoft-com:office:spreadsheet/.test(start);
  if (isWorkbook) return "spreadsheetml";
  return /^<[^!?][^>]*$|^<$/.test(text) && !text.includes("=") ? "csv" : "xml";
}

/** What may stand above JSON: comments, RFC 7464's record separator, a Markdown fence, and a web service's )]}'. */
// oxlint-disable-next-line no-control-regex
const COMMENTS = /^(?:[\s\x1E]|(?:#[^\r\n]*|\/\/[^\r\n]*|```\w*|\)]}',?)[\r\n]|\/\*[^]*?\*\/)*/;

/** `isAll` says that no more text will come. */
export function textFormatOf(whole: string, isAll: boolean): TextFormat | undefined {
  const text = whole.trimStart();
  if (text === "") return isAll ? "csv" : undefined;
  if (text.startsWith("<")) return markupOrCsv(text, isAll);
  const start = text.replace(COMMENTS, "");
  if (!isAll && /^($|#|[)`].{0,9}$|\/($|[/*]))/.test(start)) return undefined;
  // Below a header such as "#tags", a list in brackets is a cell.
  const opening = /^#\S[^\r\n]*[\r\n]+[^#]/.test(text) ? /^(\{|\[\s*[[{])/ : /^[[{]/;
  if (!isAll && /^\[\s*$/.test(start)) return undefined;
  return opening.test(start) ? jsonOrCsv(start, isAll) : "csv";
}
