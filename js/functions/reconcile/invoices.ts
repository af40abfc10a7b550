// Received invoices: one for each file, with the sign of a credit note, and each only once.
import { RowtreeError } from "../../base/errors.js";
import { badOption } from "../../base/parse-options.js";
import { soleFile } from "../../engine/containers.js";
import type { JobInput } from "../../engine/job.js";
import { Input } from "../../io/input/input.js";
import { pdfAttachments } from "../../io/pdf.js";
import { negated, parseAmount } from "./amounts.js";
import type { StandIns } from "./stand-ins.js";
import type { Context, Row, Step, TableOptions } from "./step.js";

/** The codes of UNTDID 1001 that EN 16931 counts as credit notes. */
const CREDIT_TYPES = ["81", "83", "261", "262", "296", "308", "381", "396", "420", "458", "502", "503", "532"];
const SIGNED = ["Net", "VAT", "Gross", "Payable", "Prepaid", "Allowances", "Charges", "Quantity"];
/** What ZUGFeRD, Factur-X and XRechnung call the invoice among a PDF's attachments. */
const ATTACHED_INVOICE = /^(factur-x|zugferd-invoice|xrechnung)\.xml$/i;
const ROOT = "\u0001root";

/** An invoice that has been seen under some key. */
interface Seen {
  file: string;
  gross: string;
  /** Equal for two copies. */
  facts: string;
  /** Blank if it names none, as a PDF of the smallest profile does not. */
  account: string;
}

const cell = (row: Row, name: string): string => row[name]?.trim() ?? "";
const refusal = (cause: string, file: string): RowtreeError => new RowtreeError({ code: "SOURCE_FORMAT", cause, file });

export class Invoices implements Step {
  readonly #context: Context;
  readonly #main: number;
  readonly #seen = new Map<string, Seen[]>();
  /** Raised at the end, so that none is taken for the failure of one file. */
  readonly #repeats: { isCopy: boolean; file: string; cause: string }[] = [];

  constructor(context: Context) {
    this.#context = context;
    this.#main = context.tables.findIndex(({ name, columns }) => name === "Invoices" && columns);
    if (this.#main < 0) throw badOption("reconcile", "needs the table Invoices, as the recipe invoices has it");
  }

  columnsOf({ name }: TableOptions, own: string[]): string[] {
    return name === "Invoices" ? [...own, "Other IBANs", "Key"] : ["Invoice", ...own, "Key"];
  }

  async add(input: JobInput, file: number, standIns: StandIns): Promise<void> {
    const rows = await this.#read(input);
    const [invoice, ...others] = rows[this.#main]!;
    if (!invoice || !cell(invoice, "Invoice")) throw refusal("this is not a UBL 2 or CII invoice", input.name);
    if (others.length > 0) throw refusal("this envelope holds several invoices", input.name);
    const isCredit = invoice[ROOT] === "CreditNote" || CREDIT_TYPES.includes(cell(invoice, "Type"));
    delete invoice[ROOT];
    this.#separateAccounts(invoice);
    for (const row of isCredit ? rows.flat() : []) {
      for (const name of SIGNED) if (row[name]) row[name] = negated(row[name]);
    }
    const key = this.#keyOf(invoice, isCredit, input.name);
    if (key === undefined) return;
    const link = { Invoice: invoice.Invoice!, Key: key };
    for (const row of rows.flat()) Object.assign(row, link);
    for (const [table, own] of rows.entries()) standIns.add(file, table, own);
  }

  async finish(): Promise<void> {
    for (const { isCopy, file, cause } of this.#repeats)
      await this.#context.run.log({
        level: "warning",
        code: isCopy ? "COPY_LEFT_OUT" : "INVOICE_CONFLICT",
        file,
        cause,
      });
  }

  /** By table. */
  async #read(given: JobInput): Promise<Row[][]> {
    const { run, tables, read } = this.#context;
    const withRoot = tables.map((table, at) =>
      at === this.#main ? { ...table, columns: [...table.columns!, { heading: ROOT, path: "name()" }] } : table,
    );
    const rows = tables.map((): Row[] => []);
    const sole = await soleFile(run, given);
    const input = sole instanceof Input && (await sole.identify(run)) === "pdf" ? await this.#attached(sole) : sole;
    try {
      if (input.format !== "xml") throw refusal("this is not a UBL 2 or CII invoice", given.name);
      for await (const [table, batch] of read(input, withRoot)) for (const row of batch) rows[table]!.push(row);
    } finally {
      input.close();
    }
    return rows;
  }

  async #attached(pdf: Input): Promise<Input> {
    const { run } = this.#context;
    const { name } = pdf;
    const bytes = await pdf.ranges(run);
    if (bytes.size > (run.options.maxBufferedBytes ?? Infinity)) {
      const remedies = [{ option: "maxBufferedBytes", value: bytes.size, effect: "raises the limit" }];
      throw new RowtreeError({ code: "LIMIT_BUFFERED_BYTES", cause: "a PDF is read whole", remedies, file: name });
    }
    const content = await bytes.readAt(0, bytes.size);
    const attachments = await pdfAttachments(content).catch((error: Error) => {
      throw refusal(`this PDF cannot be read: ${error.message}`, name);
    });
    const documents = attachments.filter((each) => /\.xml$/i.test(each.name));
    const found = documents.find((each) => ATTACHED_INVOICE.test(each.name)) ?? documents[0];
    if (!found) throw refusal("this PDF has no invoice attached as XML, as ZUGFeRD and Factur-X have", name);
    pdf.bytesRead = bytes.size;
    return new Input({ name, data: found.data }, "xml");
  }

  /** An invoice may offer several means of payment, whose values come joined. */
  #separateAccounts(invoice: Row): void {
    const joinWith = (this.#context.tables[this.#main]!.joinWith as string | undefined) ?? "|";
    const valuesOf = (name: string): string[] => [...new Set(cell(invoice, name).split(joinWith))].filter(Boolean);
    const [first = "", ...others] = valuesOf("IBAN");
    Object.assign(invoice, { IBAN: first, "Other IBANs": others.join(joinWith) });
    invoice["Payment means"] = valuesOf("Payment means").join(joinWith);
  }

  /** Nothing for a copy of an earlier invoice. */
  #keyOf(invoice: Row, isCredit: boolean, file: string): string | undefined {
    const [number, gross, currency] = ["Invoice", "Gross", "Currency"].map((name) => cell(invoice, name));
    const seller = cell(invoice, "Seller VAT ID").replaceAll(" ", "") || cell(invoice, "Seller");
    const key = `${seller}/${number}${isCredit ? " credit" : ""}`;
    const day = cell(invoice, "Date").replaceAll("-", "").slice(0, 8);
    const account = cell(invoice, "IBAN").replaceAll(" ", "").toUpperCase();
    const seen = { file, account, gross: `${gross} ${currency}`, facts: `${parseAmount(gross!)} ${currency} ${day}` };
    const earlier = this.#seen.get(key) ?? [];
    const label = `invoice ${number} of ${cell(invoice, "Seller")}`;
    const copied = earlier.find(
      (each) => each.facts === seen.facts && (each.account === account || !each.account || !account),
    );
    if (copied) {
      this.#repeats.push({ isCopy: true, file, cause: `${label} is in ${copied.file} too, and counts once` });
      return undefined;
    }
    const [rival] = earlier;
    if (rival) {
      const [ours, theirs] =
        rival.facts === seen.facts
          ? [`the account ${account}`, rival.account]
          : [seen.gross, rival.gross === seen.gross ? "another date" : rival.gross];
      this.#repeats.push({
        isCopy: false,
        file,
        cause: `${label} has ${ours} here, and ${theirs} in ${rival.file}`,
      });
    }
    this.#seen.set(key, [...earlier, seen]);
    return rival ? `${key} (${earlier.length + 1})` : key;
  }
}
