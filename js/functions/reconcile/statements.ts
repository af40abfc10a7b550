// Bank statements: only what is booked, each booking once, and all of it in keeping with the balances.
import { RowtreeError } from "../../base/errors.js";
import { counted, type NewEntry } from "../../base/report.js";
import { soleFile } from "../../engine/containers.js";
import type { JobInput } from "../../engine/job.js";
import { Input } from "../../io/input/input.js";
import { findGaps, findImbalance, type Statement } from "./balances.js";
import { Bookings } from "./bookings.js";
import { type Element, EntryReader, MADE, signedAmount } from "./entries.js";
import { HeldLines } from "./held-lines.js";
import type { StandIns } from "./stand-ins.js";
import type { Context, Row, Step, TableOptions } from "./step.js";

const NOT_BOOKED = ["PDNG", "INFO", "FUTR"];

/** One Stmt, Rpt or Ntfctn element. `number` is 0 unless it is one of several pages. */
interface Page extends Statement {
  number: number;
  fileIndex: number;
  hasEntries: boolean;
  /** The statement that it is a page of. Absent if its file failed. */
  whole?: Statement;
}

/** A booked entry while it waits. A list is shorter than an object, and there may be millions. */
type Held = [
  page: number,
  start: number,
  end: number,
  day: string,
  amount: string,
  richness: number,
  reference: string,
  ...marks: string[],
];

/** What some entries gave, until it is put away. */
interface Batch {
  firstRow: number;
  rows: Row[];
  held: Held[];
}

function given(text = ""): string {
  const trimmed = text.trim();
  return trimmed === "NOTPROVIDED" || trimmed === "NONREF" ? "" : trimmed;
}

const dayOf = ({ day }: Element): string => day.trim().slice(0, 10);

export class Statements implements Step {
  readonly #context: Context;
  readonly #reader: EntryReader;
  readonly #keepsPending: boolean;
  readonly #held = new HeldLines<Held>();
  readonly #pages: Page[] = [];
  readonly #failedFiles = new Set<number>();
  #pending = 0;

  constructor(context: Context) {
    this.#context = context;
    const table = context.tables[0]!;
    this.#reader = new EntryReader(table);
    this.#keepsPending = (table.params as Row | undefined)?.pending === "keep";
  }

  columnsOf(_table: TableOptions, own: string[]): string[] {
    return [...own, ...MADE];
  }

  async add(source: JobInput, file: number, standIns: StandIns): Promise<void> {
    const { run, read } = this.#context;
    const input = await soleFile(run, source);
    let header: Element | undefined;
    let entry: Element[] = [];
    const batch: Batch = { firstRow: standIns.rowCount, rows: [], held: [] };
    const putAway = (): void => {
      standIns.add(file, 0, batch.rows.splice(0));
      this.#held.add(batch.held.splice(0));
      batch.firstRow = standIns.rowCount;
    };
    const endEntry = (): void => {
      const own = entry[0];
      if (own) this.#takeEntry(own, entry.slice(1), this.#pageOf(own, header, input.name, file), batch);
      entry = [];
    };
    this.#failedFiles.add(file);
    this.#pending = 0;
    try {
      if (input instanceof Input) await input.identify(run);
      for await (const [, rows] of input.format === "xml" ? read(input, [this.#reader.table]) : []) {
        for (const element of rows as Element[]) {
          if (element.element !== "TxDtls") endEntry();
          if (element.element === "GrpHdr") header = element;
          else if (element.element === "Bal")
            this.#takeBalance(element, this.#pageOf(element, header, input.name, file));
          else if (element.element === "Ntry" || entry.length > 0) entry.push(element);
        }
        putAway();
      }
    } finally {
      input.close();
    }
    endEntry();
    putAway();
    if (!header && this.#pages.at(-1)?.fileIndex !== file) {
      const cause = "this is not a camt.052, 053 or 054 bank statement";
      throw new RowtreeError({ code: "SOURCE_FORMAT", cause, file: input.name });
    }
    this.#failedFiles.delete(file);
    if (this.#pending === 0) return;
    await run.log({
      level: "warning",
      code: "STATEMENT_PENDING",
      file: input.name,
      cause: `left out ${counted(this.#pending, "payment")} that the bank has not booked`,
      remedies: [{ option: "params", value: { pending: "keep" }, effect: "keeps such rows" }],
    });
  }

  async finish({ leftOut }: StandIns): Promise<void> {
    const accounts = new Map<string, Statement[]>();
    for (const statement of this.#joinPages()) {
      if (!accounts.has(statement.account)) accounts.set(statement.account, []);
      accounts.get(statement.account)!.push(statement);
    }
    const bookings = await this.#findBookings(accounts);
    const sequences = new Set(this.#pages.map(({ sequence }) => sequence));
    const findings = [
      ...[...accounts.values()].flatMap((own) => [
        ...own.flatMap((each) => findImbalance(each) ?? []),
        ...findGaps(own, sequences),
      ]),
      ...findStrays(bookings, accounts),
    ];
    for (const finding of findings) await this.#context.run.log(finding);
    if (bookings.repeats.length > 0) {
      const cause = `left out ${counted(bookings.repeats.length, "booking")} that another statement has too`;
      await this.#context.run.log({ level: "warning", code: "COPY_LEFT_OUT", cause });
    }
    for (const { start, end } of bookings.repeats) for (let row = start; row < end; row++) leftOut.add(row);
  }

  close(): void {
    this.#held.close();
  }

  /** The index of the page that an entry or a balance is on. */
  #pageOf(element: Element, header: Element | undefined, file: string, fileIndex: number): number {
    const id = element.statement.trim();
    const account = `${element.account.trim()} in ${element.currency0}`.trim();
    const paging = element.page ? element : header;
    const isPaged = Number(paging?.page) > 1 || /false|0/.test(paging?.isLastPage ?? "");
    const number = isPaged ? Number(paging?.page) : 0;
    // A statement of several currencies has a page for each.
    for (let at = this.#pages.length - 1; at >= 0; at--) {
      const page = this.#pages[at]!;
      if (page.fileIndex !== fileIndex || page.id !== id || page.number !== number) break;
      if (page.hasEntries && element.element === "Bal") break;
      if (page.account === account) return at;
    }
    const kind = element.isStatement ? "statement" : element.isAdvice ? "advice" : "report";
    const overlaps = new Set<Statement>();
    const sequence = Number(element.sequence) || undefined;
    const page = {
      kind,
      id,
      sequence,
      account,
      file,
      fileIndex,
      number,
      sum: 0n,
      hasEntries: false,
      overlaps,
    } as const;
    return this.#pages.push(page) - 1;
  }

  #takeBalance(element: Element, at: number): void {
    const page = this.#pages[at]!;
    const amount = signedAmount(element);
    if (amount === undefined) return;
    const balance = { amount, day: dayOf(element) };
    const type = element.type.trim();
    if (type === "OPBD" || (type === "PRCD" && !page.opening)) page.opening = balance;
    if (type === "CLBD") page.closing = balance;
  }

  #takeEntry(entry: Element, details: Element[], at: number, batch: Batch): void {
    const page = this.#pages[at]!;
    const amount = signedAmount(entry);
    if (amount === undefined) {
      const cause = `an entry of statement ${page.id} has ${JSON.stringify(entry.amount0)} as its amount`;
      throw new RowtreeError({ code: "SOURCE_FORMAT", cause, file: page.file });
    }
    page.hasEntries = true;
    const rows = this.#reader.rowsOf(entry, details, amount);
    if (NOT_BOOKED.includes(entry.status.trim())) {
      if (this.#keepsPending) for (const row of rows) batch.rows.push(row);
      else this.#pending++;
      return;
    }
    const day = dayOf(entry);
    page.sum += amount;
    if (day && !(page.firstDay && page.firstDay < day)) page.firstDay = day;
    const start = batch.firstRow + batch.rows.length;
    let richness = 0;
    for (const row of rows) {
      batch.rows.push(row);
      for (const name in row) if (row[name]) richness++;
    }
    const marks = [details[0]?.endToEnd, details[0]?.debtor, details[0]?.creditor].map((mark) => given(mark));
    batch.held.push([at, start, start + rows.length, day, String(amount), richness, given(entry.reference), ...marks]);
  }

  #joinPages(): Statement[] {
    const groups: Page[][] = [];
    const paged = new Map<string, Page[][]>();
    for (const page of this.#pages.filter(({ fileIndex }) => !this.#failedFiles.has(fileIndex))) {
      const key = [page.kind, page.account, page.id].join("\0");
      const copies = page.number > 0 ? (paged.get(key) ?? paged.set(key, []).get(key)!) : [];
      const group = copies.find((pages) => pages.every(({ number }) => number !== page.number)) ?? [];
      if (group.push(page) === 1) for (const list of [copies, groups]) list.push(group);
    }
    return groups.map((pages) => {
      pages.sort((a, b) => a.number - b.number);
      const whole = {
        ...pages[0]!,
        closing: pages.at(-1)!.closing,
        sum: pages.reduce((total, { sum }) => total + sum, 0n),
      };
      for (const page of pages) page.whole = whole;
      return whole;
    });
  }

  /** An account's only statement needs no comparing, and so takes no memory. */
  async #findBookings(accounts: Map<string, Statement[]>): Promise<Bookings> {
    const bookings = new Bookings();
    if ([...accounts.values()].every(({ length }) => length === 1)) return bookings;
    for await (const batch of this.#held.batches()) {
      for (const [page, start, end, day, amount, richness, reference, ...marks] of batch) {
        const statement = this.#pages[page]!.whole;
        if (statement && accounts.get(statement.account)!.length > 1)
          bookings.add({ start, end, statement, day, amount, richness, reference, marks });
      }
      await this.#context.run.breathe();
    }
    return bookings;
  }
}

/** A statement has all bookings of its days. So if it lacks one of an advice, it has it in another form, as in a sum. */
function findStrays({ all }: Bookings, accounts: Map<string, Statement[]>): NewEntry[] {
  const found = new Map<Statement, NewEntry>();
  for (const { best, statements } of all) {
    const { statement: own, day } = best;
    if (found.has(own) || statements.some(({ kind }) => kind === "statement")) continue;
    const covers = ({ kind, firstDay, closing }: Statement): boolean =>
      kind === "statement" && firstDay !== undefined && firstDay <= day && day <= (closing?.day ?? "");
    const rival = accounts.get(own.account)!.find(covers);
    if (!rival) continue;
    const cause = `a booking of ${day} matches no entry of statement ${rival.id}, which covers that day and may hold it in a sum`;
    found.set(own, { level: "warning", code: "STATEMENT_OVERLAP", file: own.file, cause });
  }
  return [...found.values()];
}
