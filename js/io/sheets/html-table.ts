// One <table> as a worksheet of Excel 2003 XML, in the dialect that cpp/formats/spreadsheetml/book.h describes.
import { type Attributes, isHidden, type Stored, storedIn } from "./html-styles.js";

/** The limits of the HTML standard. */
const MOST_COLUMNS_SPANNED = 1000;
const MOST_ROWS_SPANNED = 65_534;
// oxlint-disable-next-line no-control-regex
const UNSAFE = /[&<>"\0-\x1F\uFFFE\uFFFF]/g;

function escaped(text: string): string {
  return text.replaceAll(UNSAFE, (mark) => (/[&<>"\n]/.test(mark) ? `&#${mark.charCodeAt(0)};` : "\uFFFD"));
}

function spanOf(text: string | undefined, most: number): number {
  return Math.min(Math.max(Number.parseInt(text ?? "") || 1, 1), most);
}

interface Cell {
  /** Its start tag, without the last bracket. */
  tag: string;
  stored: Stored | undefined;
  text: string;
  /** The empty cells that it spans without being merged. */
  followers: string;
}

export class HtmlTable {
  /** What is ready of its rows and columns. The reader of the page takes it. */
  xml = "";
  caption = "";
  /** Its cells' texts, for as long as it may be no more than a way to lay out another table's cell. */
  text = "";
  rows = 0;
  readonly #isHidden: boolean;
  #mostValues = 0;
  #values = 0;
  #isInRow = false;
  #cell: Cell | undefined;
  #section = { isHidden: false, isFooter: false };
  /** HTML 4 puts the footer before the body. */
  #footer = "";

  constructor(hidden: boolean) {
    this.#isHidden = hidden;
  }

  /** It has several rows and several columns. */
  get isGrid(): boolean {
    return this.rows > 1 && this.#mostValues > 1;
  }

  get heldLength(): number {
    return (
      this.xml.length + this.#footer.length + this.text.length + this.caption.length + (this.#cell?.text.length ?? 0)
    );
  }

  startTag(name: string): string {
    return `<Worksheet Name="${escaped(name)}" Hidden="${this.#isHidden}"><Table>`;
  }

  addColumns(attributes: Attributes, style: string): void {
    const span = spanOf(attributes.span, MOST_COLUMNS_SPANNED) - 1;
    this.xml += `<Column Span="${span}" Hidden="${isHidden(attributes, style)}"/>`;
  }

  beginSection(name: string, hidden: boolean): void {
    this.endRow();
    this.#section = { isHidden: hidden, isFooter: name === "tfoot" };
  }

  beginRow(hidden: boolean): void {
    this.endRow();
    this.#isInRow = true;
    this.#values = 0;
    this.rows++;
    this.#write(hidden || this.#section.isHidden ? '<Row Hidden="1">' : "<Row>");
  }

  beginCell(attributes: Attributes, style: string): void {
    this.endCell();
    if (!this.#isInRow) this.beginRow(false);
    const across = spanOf(attributes.colspan, MOST_COLUMNS_SPANNED);
    const down = spanOf(attributes.rowspan, MOST_ROWS_SPANNED);
    const stored = storedIn(attributes, style);
    let tag = "<Cell";
    // Excel also spans the cells that a long text flows into.
    const flows = /mso-ignore\s*:[^;]*colspan/i.test(style);
    if (across > 1 && !flows) tag += ` MergeAcross="${across - 1}"`;
    if (down > 1) tag += ` MergeDown="${down - 1}"`;
    if (isHidden(attributes, style)) tag += ' Hidden="1"';
    if (stored && stored.type !== "String") tag += ` Format="${escaped(stored.format)}"`;
    this.#cell = { tag, stored, text: "", followers: flows ? "<Cell/>".repeat(across - 1) : "" };
  }

  /** Its white space has been collapsed, so a line break is meant as one. */
  addText(text: string): void {
    if (this.#cell) this.#cell.text += text;
  }

  /** Begins a new line in the cell, unless it is at one. */
  endBlock(): void {
    this.addText("\r");
  }

  endCell(): void {
    if (!this.#cell) return;
    const { tag, stored, followers } = this.#cell;
    const text = this.#cell.text
      .replaceAll(
        /[ \r\n]{2,}|\r/g,
        (gap) => "\n".repeat(gap.split("\n").length - 1) || (gap.includes("\r") ? "\n" : " "),
      )
      .trim();
    this.#cell = undefined;
    if (text === "") return this.#write(`${tag}/>${followers}`);
    this.#mostValues = Math.max(this.#mostValues, ++this.#values);
    this.text = this.isGrid ? "" : this.text + text + " ";
    const value = stored && stored.type !== "String" ? stored.value : escaped(text);
    this.#write(`${tag}><Data Type="${stored?.type ?? "Untyped"}">${value}</Data></Cell>${followers}`);
  }

  endRow(): void {
    this.endCell();
    if (!this.#isInRow) return;
    this.#isInRow = false;
    if (!this.isGrid) this.text += "\r";
    this.#write("</Row>\n");
  }

  end(): void {
    this.endRow();
    this.xml += `${this.#footer}</Table></Worksheet>`;
  }

  #write(xml: string): void {
    if (this.#section.isFooter) this.#footer += xml;
    else this.xml += xml;
  }
}
