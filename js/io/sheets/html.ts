// A web page's tables as the sheets of Excel 2003 XML, which the core reads. This file and its parser are loaded only
// when a page is met. The outermost table streams, and one that lies inside it is held until that ends.
import { type Handler, Parser } from "htmlparser2";
import { RowtreeError } from "../../base/errors.js";
import { counted } from "../../base/report.js";
import { type Attributes, isHidden, Styles } from "./html-styles.js";
import { HtmlTable } from "./html-table.js";

const BLOCKS = new Set(["p", "div", "li", "dd", "dt", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "hr"]);
const UNSEEN = new Set(["script", "style", "template", "title", "noscript", "select", "svg"]);
const SECTIONS = new Set(["thead", "tbody", "tfoot"]);
const TABLE_PARTS = new Set([...SECTIONS, "table", "tr", "td", "th", "col", "colgroup"]);
const LOOKS = new Set(["font", "b", "i", "u", "a", "em", "strong", "center", "nobr"]);

const NO_TEXT_INPUTS = /^(hidden|submit|reset|button|image|file|checkbox|radio)$/i;

/** What a form's field shows. */
function shownIn({ type = "text", value = "", checked }: Attributes): string {
  if (checked !== undefined) return "TRUE";
  return NO_TEXT_INPUTS.test(type) ? "" : value;
}

/** Else cents or a footnote's mark would become part of the number before them. */
function raised(text: string): string {
  return text.replaceAll(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(Number(digit)));
}

/** Old exporters never close the tags that only style text, so these are not kept as open. */
class TableParser extends Parser {
  protected override isVoidElement(name: string): boolean {
    return LOOKS.has(name) || super.isVoidElement(name);
  }
}

function noTable(kind: string, isXhtml = false): RowtreeError {
  const remedies = isXhtml
    ? [{ option: "inputFormat", value: "xml", effect: "reads it as the XHTML that it claims to be" }]
    : [];
  return new RowtreeError({ code: "SOURCE_FORMAT", cause: `this is a web page ${kind}`, remedies });
}

class Page implements Partial<Handler> {
  #xml = "<Workbook>";
  readonly #styles = new Styles();
  readonly #tables: HtmlTable[] = [];
  /** The sheets of the tables inside the outermost one. */
  #inner = "";
  #isOutermostBegun = false;
  readonly #names = new Set<string>();
  #depth = 0;
  /** Of the outermost open element that is hidden, and of that whose text is no cell's. 0 if there is none. */
  #hiddenDepth = 0;
  #silentDepth = 0;
  /** Of the open `<sup>`, and of the open `<select>` if it is shown. */
  #raisedDepth = 0;
  #listDepth = 0;
  #isInChosenOption = false;
  #css: string | undefined;
  #isInCaption = false;
  /** Excel hides the part of a text that does not fit its cell. */
  #isOfExcel = false;
  #isOfCalc = false;
  #isXhtml = false;
  /** Some table has a header cell, or is a grid. Any other may only lay out a message. */
  #hasData = false;

  get isInTable(): boolean {
    return this.#tables.length > 0;
  }

  get heldLength(): number {
    return this.#tables.reduce((sum, table) => sum + table.heldLength, this.#inner.length + (this.#css?.length ?? 0));
  }

  onopentag(name: string, attributes: Attributes): void {
    this.#depth++;
    const table = this.#tables.at(-1);
    const style = this.#styles.of(attributes);
    const hidden = isHidden(attributes, style);
    if (attributes["xmlns:x"]?.endsWith("office:excel")) this.#isOfExcel = true;
    if (name === "html" && attributes.xmlns?.endsWith("/xhtml")) this.#isXhtml = true;
    if (attributes.sdval !== undefined) this.#isOfCalc = true;
    if (name === "input" && attributes.type?.toLowerCase() === "password")
      throw noTable("with a login form, and no data");
    if (name === "th" && table) this.#hasData = true;
    if (name === "style") this.#css = "";
    if (name === "sup") this.#raisedDepth ||= this.#depth;
    if (name === "option") this.#isInChosenOption = this.#listDepth > 0 && attributes.selected !== undefined;
    if (this.#silentDepth === 0 && !hidden) {
      if (name === "select") this.#listDepth = this.#depth;
      if (name === "input") table?.addText(shownIn(attributes));
    }
    if (!TABLE_PARTS.has(name)) {
      if (hidden && !this.#isOfExcel) this.#hiddenDepth ||= this.#depth;
      if (UNSEEN.has(name) || (hidden && !this.#isOfExcel && table)) this.#silentDepth ||= this.#depth;
    } else if (name !== "table") {
      this.#isInCaption = false;
      this.#silentDepth = this.#raisedDepth = 0;
    }

    if (name === "table") this.#tables.push(new HtmlTable(hidden || this.#hiddenDepth > 0));
    else if (name === "td" || name === "th") table?.beginCell(attributes, style);
    else if (name === "tr") table?.beginRow(hidden);
    else if (SECTIONS.has(name)) table?.beginSection(name, hidden);
    else if (name === "col" || (name === "colgroup" && attributes.span)) table?.addColumns(attributes, style);
    else if (name === "caption") this.#isInCaption = true;
    else if (name === "br" && this.#silentDepth === 0) table?.addText("\n");
    else if (BLOCKS.has(name)) table?.endBlock();
  }

  ontext(text: string): void {
    const table = this.#tables.at(-1);
    if (this.#css !== undefined) this.#css += text;
    if (!table || (this.#silentDepth > 0 && !this.#isInChosenOption)) return;
    const collapsed = (this.#raisedDepth > 0 ? raised(text) : text).replaceAll(/[ \t\n\v\f\r]+/g, " ");
    if (this.#isInCaption) table.caption += collapsed;
    else table.addText(collapsed);
  }

  onclosetag(name: string, isImplied: boolean): void {
    if (this.#depth === this.#hiddenDepth) this.#hiddenDepth = 0;
    if (this.#depth === this.#silentDepth) this.#silentDepth = 0;
    if (this.#depth === this.#raisedDepth) this.#raisedDepth = 0;
    if (this.#depth === this.#listDepth) this.#listDepth = 0;
    if (name === "option") this.#isInChosenOption = false;
    this.#depth--;
    const table = this.#tables.at(-1);
    if (name === "style") {
      this.#styles.addSheet(this.#css ?? "");
      this.#css = undefined;
    } else if (name === "table") this.#endTable();
    else if (name === "caption") this.#isInCaption = false;
    else if (BLOCKS.has(name)) table?.endBlock();
    // The parser may imply the end of a cell long after the next has begun.
    else if (isImplied) return;
    else if (name === "td" || name === "th") table?.endCell();
    else if (name === "tr") table?.endRow();
    else if (SECTIONS.has(name)) table?.beginSection("tbody", false);
  }

  /** What is ready. */
  take(): string {
    const [outermost] = this.#tables;
    if (outermost && outermost.rows > 0) this.#takeRows(outermost);
    const xml = this.#xml;
    this.#xml = "";
    return xml;
  }

  finish(): string {
    const isExport = this.#names.size > 0 && (this.#isOfExcel || this.#isOfCalc);
    if (!this.#hasData && !isExport)
      throw noTable("without a table, such as a login form or an error message", this.#isXhtml);
    return `${this.take()}${this.#isOfCalc ? "<Date1899/>" : ""}</Workbook>`;
  }

  #takeRows(outermost: HtmlTable): void {
    if (!this.#isOutermostBegun) this.#xml += outermost.startTag(this.#nameOf(outermost));
    this.#isOutermostBegun = true;
    this.#xml += outermost.xml;
    outermost.xml = outermost.text = "";
  }

  #nameOf({ caption }: HtmlTable): string {
    const title = caption.replaceAll(/\s+/g, " ").trim();
    const name = title && !this.#names.has(title) ? title : `Table ${this.#names.size + 1}`;
    this.#names.add(name);
    return name;
  }

  #endTable(): void {
    const table = this.#tables.pop();
    if (!table) return;
    table.end();
    this.#hasData ||= table.isGrid;
    const [outermost] = this.#tables;
    if (!outermost) {
      this.#takeRows(table);
      this.#xml += this.#inner;
      this.#inner = "";
      this.#isOutermostBegun = false;
    } else if (table.isGrid) {
      this.#takeRows(outermost);
      this.#inner += table.startTag(this.#nameOf(table)) + table.xml;
    } else {
      this.#tables.at(-1)?.addText(`\r${table.text}`);
    }
  }
}

/** `chunks` are UTF-8. Gives false if the page ends inside a table. */
export async function rewriteTables(
  chunks: AsyncIterable<Uint8Array>,
  write: (xml: string) => void,
  maxBufferedBytes = Infinity,
): Promise<boolean> {
  const page = new Page();
  const parser = new TableParser(page);
  const decoder = new TextDecoder("utf-8", { fatal: true });
  const decode = (chunk?: Uint8Array): string => {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch (error) {
      const remedies = [{ option: "encoding", effect: "names the file's encoding, such as windows-1252" }];
      throw new RowtreeError(
        { code: "SOURCE_ENCODING", cause: "the page is not valid UTF-8", remedies },
        { cause: error },
      );
    }
  };
  for await (const chunk of chunks) {
    parser.write(decode(chunk));
    write(page.take());
    if (page.heldLength <= maxBufferedBytes) continue;
    const cause = `the page's inner tables take the job past ${counted(maxBufferedBytes, "byte")}`;
    const remedies = [{ option: "maxBufferedBytes", effect: "raises the limit" }];
    throw new RowtreeError({ code: "LIMIT_BUFFERED_BYTES", cause, remedies });
  }
  const isWhole = !page.isInTable;
  parser.end(decode());
  write(page.finish());
  return isWhole;
}
