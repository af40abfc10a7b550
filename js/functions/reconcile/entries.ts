// The entries of camt messages. Each gives rows that add up to what was booked, in the account's currency.
import type { Column } from "../flatten/types.js";
import { templateOf } from "../table/record-objects.js";
import { formatAmount, parseAmount } from "./amounts.js";
import type { Row, TableOptions } from "./step.js";

const DETAILS = "NtryDtls/TxDtls/";
const MESSAGES = ["BkToCstmrStmt", "BkToCstmrAcctRpt", "BkToCstmrDbtCdtNtfctn"];
/** Where a transaction may have its amount, the most binding first. */
const AMOUNTS = ["Amt", "AmtDtls/TxAmt/Amt", "AmtDtls/CntrValAmt/Amt", "AmtDtls/InstdAmt/Amt"].map((path, at) => ({
  path,
  amount: `amount${at}`,
  currency: `currency${at}`,
}));

/** The columns that a row has, whatever the user's are. */
export const MADE = ["Amount", "Foreign amount", "Foreign currency"];

const partyOf = (role: string): string[] => [`RltdPties/${role}/Nm`, `RltdPties/${role}/Pty/Nm`];

/** What is read of each header, balance, entry and transaction, whatever the user's columns are. */
const FACTS = {
  element: ["name()"],
  direction: ["CdtDbtInd"],
  page: ["../StmtPgntn/PgNb", "../RptPgntn/PgNb", "../NtfctnPgntn/PgNb", "MsgPgntn/PgNb"],
  isLastPage: ["../StmtPgntn/LastPgInd", "../RptPgntn/LastPgInd", "../NtfctnPgntn/LastPgInd", "MsgPgntn/LastPgInd"],
  statement: ["../Id"],
  sequence: ["../ElctrncSeqNb"],
  account: ["../Acct/Id/IBAN", "../Acct/Id/Othr/Id"],
  type: ["Tp/CdOrPrtry/Cd"],
  day: ["BookgDt/Dt", "BookgDt/DtTm", "Dt/Dt", "Dt/DtTm", "ValDt/Dt", "ValDt/DtTm"],
  status: ["Sts/Cd", "Sts/Prtry", "Sts"],
  reference: ["AcctSvcrRef"],
  batchSize: ["NtryDtls[1]/Btch/NbOfTxs"],
  endToEnd: ["Refs/EndToEndId"],
  debtor: partyOf("Dbtr"),
  creditor: partyOf("Cdtr"),
  isStatement: ["/Document/BkToCstmrStmt/GrpHdr/MsgId"],
  isAdvice: ["/Document/BkToCstmrDbtCdtNtfctn/GrpHdr/MsgId"],
};

/** A header, a balance, an entry or a transaction. The user's columns have keys of their own. */
export type Element = Record<keyof typeof FACTS, string> & Row;

/** An element's first amount, with its sign. */
export function signedAmount(element: Element): bigint | undefined {
  const amount = parseAmount(element.amount0!);
  return amount !== undefined && element.direction.trim() === "DBIT" ? -amount : amount;
}

function findAmount(element: Element, fits: (currency: string) => boolean): [string, string] | undefined {
  const found = AMOUNTS.find(({ amount, currency }) => element[amount] && fits(element[currency]!));
  return found && [element[found.amount]!, element[found.currency]!];
}

function columnOf(heading: string, [path, ...fallbacks]: string[], holds?: Column["holds"]): Column[] {
  return path === undefined ? [] : [{ heading, path, fallbacks, holds }];
}

export class EntryReader {
  /** Makes a row of each element, with an entry's transactions after it. */
  readonly table: TableOptions;
  /** Each column of a row, with its keys in a transaction and in an entry, as far as it has paths there. */
  readonly #sources: { name: string; ofDetail: string | undefined; ofEntry: string | undefined }[];
  /** Rows that are copies of one object are much faster to fill and to read. */
  readonly #blank: Row;
  readonly #joinWith: string;

  constructor(given: TableOptions) {
    const own = (given.columns ?? []).flatMap(({ path, fallbacks = [], holds }, at) => {
      const paths = [path, ...fallbacks];
      const ofDetails = paths.flatMap((each) => (each.startsWith(DETAILS) ? each.slice(DETAILS.length) : []));
      const ofEntry = paths.filter((each) => !each.startsWith(DETAILS));
      return [...columnOf(`d${at}`, ofDetails, holds), ...columnOf(`e${at}`, ofEntry, holds)];
    });
    const facts = [
      ...Object.entries(FACTS).flatMap(([name, paths]) => columnOf(name, paths)),
      ...AMOUNTS.flatMap(({ path, amount, currency }) => [
        ...columnOf(amount, [path]),
        ...columnOf(currency, [`${path}/@Ccy`]),
      ]),
    ];
    const names = given.columns?.map(({ heading }) => heading) ?? [];
    const keyOf = (key: string): string | undefined => own.find(({ heading }) => heading === key)?.heading;
    this.#sources = names.map((name, at) => ({ name, ofDetail: keyOf(`d${at}`), ofEntry: keyOf(`e${at}`) }));
    this.#blank = (templateOf([...names, ...MADE].map((name) => [name, ""])) ?? {}) as Row;
    this.#joinWith = (given.joinWith as string | undefined) ?? "|";
    const optional = (given.optionalColumns ?? []) as string[];
    const isOptional = ({ heading }: Column): boolean => optional.includes(names[Number(heading.slice(1))]!);
    this.table = {
      ...given,
      nodePath: [...MESSAGES.map((name) => `//${name}/GrpHdr`), "//Bal", "//Ntry", "//TxDtls"],
      nested: "rows",
      explode: undefined,
      columns: [...facts, ...own],
      optionalColumns: [...facts, ...own.filter(isOptional)].map(({ heading }) => heading),
    };
  }

  /** `booked` is the entry's signed amount. */
  rowsOf(entry: Element, details: Element[], booked: bigint): Row[] {
    const currency = entry.currency0!;
    const ownAmounts = details.map((detail) => findAmount(detail, (each) => each === currency)?.[0] ?? "");
    // A single transaction's own amount may lack the charges, so the entry's counts.
    const isBatch = details.length > 1 || (Number(entry.batchSize) > 1 && Boolean(ownAmounts[0]));
    if (!isBatch) {
      const row = this.#row(entry, details[0], booked, entry.amount0!);
      return [this.#withForeignAmount(row, currency, booked < 0n, details[0], entry)];
    }
    let open = booked;
    const rows = details.map((detail, at) => {
      const isDebit = (detail.direction || entry.direction).trim() === "DBIT";
      const size = parseAmount(ownAmounts[at]!);
      const amount = size !== undefined && isDebit ? -size : size;
      open -= amount ?? 0n;
      return this.#withForeignAmount(
        this.#row(entry, detail, amount, ownAmounts[at]!, true),
        currency,
        isDebit,
        detail,
      );
    });
    const rest = this.#row(entry, undefined, open, entry.amount0!);
    // The entry's charges are the sum of its transactions', if these have any.
    const charges = rows.some((row) => row.Charges) ? "" : (rest.Charges ?? "");
    if (open !== 0n) rows.push(rest);
    if ("Charges" in rest && (charges || open !== 0n)) rows.at(-1)!.Charges = charges;
    return rows;
  }

  #row(entry: Element, detail: Element | undefined, amount: bigint | undefined, model: string, isPart = false): Row {
    const row = { ...this.#blank };
    for (const { name, ofDetail, ofEntry } of this.#sources) {
      const value = (ofDetail && detail?.[ofDetail]) || (ofEntry && !(isPart && name === "Charges") && entry[ofEntry]);
      if (value) row[name] = value;
    }
    row.Amount = amount === undefined ? "" : formatAmount(amount, model);
    if (row.Charges) {
      const parts = row.Charges.split(this.#joinWith);
      const sum = parts.reduce((total, part) => total + (parseAmount(part) ?? 0n), 0n);
      row.Charges = formatAmount(sum, parts[0]);
    }
    return row;
  }

  #withForeignAmount(row: Row, currency: string, isDebit: boolean, ...elements: (Element | undefined)[]): Row {
    const found = elements.map((element) => element && findAmount(element, (each) => each !== currency)).find(Boolean);
    const [text = "", foreign = ""] = found ?? [];
    const size = parseAmount(text);
    row["Foreign amount"] = size === undefined ? "" : formatAmount(isDebit ? -size : size, text);
    row["Foreign currency"] = foreign;
    return row;
  }
}
