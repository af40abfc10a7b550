// Bank statements: only what is booked, each booking once, and all of it in keeping with the balances.
import { RowtreeError } from "../../base/errors.js";
import { counted, type NewEntry } from "../../base/report.js";
import { soleFile } from "../../engine/containers.js";
import type { JobInput } from "../../engine/job.js";
import { Input } from "../../io/input/input.js";
import { findGaps, findImbalance, type Statement } from "./balances.js";
import { Bookings, type Entry } from "./bookings.js";
import { type Element, EntryReader, signedAmount } from "./entries.js";
import { HeldLines } from "./held-lines.js";
import type { Context, FileRows, Row, Step, TableOptions } from "./step.js";

const NOT_BOOKED = ["PDNG", "INFO", "FUTR"];

/** One Stmt, Rpt or Ntfctn element. `number` is 0 unless it is one of several pages. */
interface Page extends Statement {
  number: number;
  fileIndex: number;
  hasEntries: boolean;
  /** The statement that it is a page of. Absent if its file failed. */
  whole?: Statement;
}

/** An entry while it waits. One that is not booked has no `booking`. */
interface Held {
  page: number;
  booking?: Omit<Entry, "index" | "statement">;
  rows: Row[];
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
    return [...own, "Amount", "Foreign amount", "Foreign currency"];
  }

  async add(given: JobInput, file: number): Promise<void> {
    const { run, read } = this.#context;
    const input = await soleFile(run, given);
    let header: Element | undefined;
    let entry: Element[] = [];
    const held: Held[] = [];
    const endEntry = (): void => {
      const [own, ...details] = entry;
      if (own) held.push(...this.#takeEntry(own, details, this.#pageOf(own, header, input.name, file)));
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
        this.#held.add(held.splice(0));
      }
    } finally {
      input.close();
    }
    endEntry();
    this.#held.add(held);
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

  async *finish(): AsyncGenerator<FileRows, void> {
    const accounts = new Map<string, Statement[]>();
    for (const statement of this.#joinPages()) {
      if (!accounts.has(statement.account)) accounts.set(statement.account, []);
      accounts.get(statement.account)!.push(statement);
    }
    const bookings = await this.#findBookings(accounts);
    const findings = [
      ...[...accounts.values()].flatMap((own) => [
        ...own.flatMap((each) => findImbalance(each) ?? []),
        ...findGaps(own),
      ]),
      ...findStrays(bookings, accounts),
    ];
    for (const finding of findings) await this.#context.run.log(finding);
    if (bookings.repeats.size > 0) {
      const cause = `left out ${counted(bookings.repeats.size, "booking")} that another statement has too`;
      await this.#context.run.log({ level: "warning", code: "COPY_LEFT_OUT", cause });
    }
    let index = 0;
    for await (const batch of this.#held.batches()) {
      for (const { page, rows } of batch) {
        const { whole, fileIndex } = this.#pages[page]!;
        if (!bookings.repeats.has(index++) && whole) yield { file: fileIndex, table: 0, rows };
      }
    }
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
    return this.#pages.push({ kind, id, account, file, fileIndex, number, sum: 0n, hasEntries: false, overlaps }) - 1;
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

  #takeEntry(entry: Element, details: Element[], at: number): Held[] {
    const page = this.#pages[at]!;
    const amount = signedAmount(entry);
    if (amount === undefined) {
      const cause = `an entry of statement ${page.id} has ${JSON.stringify(entry.amount0)} as its amount`;
      throw new RowtreeError({ code: "SOURCE_FORMAT", cause, file: page.file });
    }
    page.hasEntries = true;
    const rows = this.#reader.rowsOf(entry, details, amount);
    if (NOT_BOOKED.includes(entry.status.trim())) {
      if (!this.#keepsPending) this.#pending++;
      return this.#keepsPending ? [{ page: at, rows }] : [];
    }
    const day = dayOf(entry);
    page.sum += amount;
    if (day && !(page.firstDay && page.firstDay < day)) page.firstDay = day;
    const given = (text = ""): string => text.trim().replace(/^(NOTPROVIDED|NONREF)$/, "");
    const marks = [details[0]?.endToEnd, details[0]?.debtor, details[0]?.creditor].map(given);
    const richness = rows.reduce((count, row) => count + Object.values(row).filter(Boolean).length, 0);
    const booking = { day, amount: String(amount), reference: given(entry.reference), marks, richness };
    return [{ page: at, booking, rows }];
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
    let index = 0;
    for await (const batch of this.#held.batches()) {
      for (const { page, booking } of batch) {
        const statement = this.#pages[page]!.whole;
        if (booking && statement && accounts.get(statement.account)!.length > 1)
          bookings.add({ ...booking, index, statement });
        index++;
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
