// What a page's attributes and styles say of a cell: whether it is hidden, and the number that a spreadsheet put behind
// its text. Of a style sheet, only the rules for one class count, which is all that exporters write.

export type Attributes = Record<string, string | undefined>;

/** A number or a boolean as a spreadsheet stores it, or the sign that the cell's text is only text. */
export type Stored = { type: "Number" | "Boolean"; value: string; format: string } | { type: "String" };

const HIDDEN = /(?:^|[;\s])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse))/i;
const NUMBER_FORMAT = /mso-number-format\s*:\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?:[^;\\]|\\.)*)/gi;
const NUMBER = /^-?[\d.]+(?:e[+-]?\d+)?$/i;

function officeFormat(style: string): string | undefined {
  const spelled = [...style.matchAll(NUMBER_FORMAT)].at(-1)?.[1]?.trim();
  return spelled
    ?.replace(/^(["'])(.*)\1$/s, "$2")
    .replaceAll(/\\(00[\da-f]{2}|20[\da-f]{2}|.)/gi, (_, code: string) =>
      code.length > 1 ? String.fromCharCode(Number.parseInt(code, 16)) : code,
    );
}

/** LibreOffice writes `language;language;code`, and spells the code in that language. Only English is Excel's notation. */
function calcFormat(sdnum = "1033;"): string | undefined {
  const [system, own, ...code] = sdnum.split(";");
  const isEnglish = ((Number(own) || Number(system)) & 0x3ff) === 9;
  const format = code.join(";");
  return isEnglish || format === "" || format === "@" ? format : undefined;
}

export class Styles {
  readonly #byClass = new Map<string, string>();

  addSheet(css: string): void {
    // Rules inside @media are for other screens, or for print.
    let depth = 0;
    let selectors = "";
    let last = "";
    for (const token of css.replaceAll(/\/\*[^]*?(?:\*\/|$)|<!--|-->/g, "").split(/([{}])/)) {
      if (token === "{" && depth++ === 0) selectors = last;
      if (token === "}" && depth > 0 && --depth === 0) this.#addRule(selectors, last);
      last = token;
    }
  }

  #addRule(selectors: string, declarations: string): void {
    if (!HIDDEN.test(declarations) && !/mso-number-format/i.test(declarations)) return;
    for (const selector of selectors.split(",")) {
      const name = /^\w*\.([\w-]+)$/.exec(selector.trim())?.[1];
      if (name) this.#byClass.set(name, `${this.#byClass.get(name) ?? ""};${declarations}`);
    }
  }

  /** The declarations of its classes, and then its own. */
  of(attributes: Attributes): string {
    const classes = this.#byClass.size > 0 ? (attributes.class?.split(/\s+/) ?? []) : [];
    return (
      classes.map((name) => this.#byClass.get(name) ?? "").join("") + (attributes.style ? `;${attributes.style}` : "")
    );
  }
}

export function isHidden(attributes: Attributes, style: string): boolean {
  return attributes.hidden !== undefined || HIDDEN.test(style);
}

/** Nothing where the text is all that there is. A number without its format might be a date, so its text is safer. */
export function storedIn(attributes: Attributes, style: string): Stored | undefined {
  const isCalc = attributes.sdval !== undefined || attributes.sdnum !== undefined;
  const format = isCalc ? calcFormat(attributes.sdnum) : style && officeFormat(style);
  const value = attributes.sdval ?? attributes["x:num"] ?? "";
  if (NUMBER.test(value) && typeof format === "string" && (isCalc || format !== ""))
    return { type: format === "BOOLEAN" ? "Boolean" : "Number", value, format };
  return format === "@" || attributes["x:str"] !== undefined ? { type: "String" } : undefined;
}
