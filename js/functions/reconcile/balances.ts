// Whether statements add up, each in itself and one after the other.
import type { NewEntry } from "../../base/report.js";
import { formatAmount } from "./amounts.js";

export interface Balance {
  amount: bigint;
  day: string;
}

/** What one message says of one account and currency. It may have come in pages. */
export interface Statement {
  /** camt.053, camt.052 or camt.054. */
  kind: "statement" | "report" | "advice";
  id: string;
  /** The bank's running number. */
  sequence: number | undefined;
  /** With its currency. */
  account: string;
  file: string;
  opening?: Balance;
  closing?: Balance;
  /** Of its booked entries. */
  sum: bigint;
  firstDay?: string;
  /** It has a booking that another statement has too. */
  overlaps: Set<Statement>;
}

/** A statement that states no opening balance still implies one. */
export function openingOf({ opening, closing, sum, firstDay }: Statement): Balance | undefined {
  return opening ?? (closing && { amount: closing.amount - sum, day: firstDay ?? closing.day });
}

export function findImbalance({ id, account, file, opening, closing, sum }: Statement): NewEntry | undefined {
  if (!opening || !closing || opening.amount + sum === closing.amount) return undefined;
  const [from, to, change] = [opening.amount, closing.amount, sum].map((amount) => formatAmount(amount));
  const cause = `the balance of ${account} goes from ${from} to ${to} in statement ${id}, but its entries add up to ${change}`;
  return { level: "warning", code: "STATEMENT_UNBALANCED", file, cause };
}

interface Period {
  statement: Statement;
  from: Balance;
  to: Balance;
}

const DAY_MS = 86_400_000;

/**
 * Balances chain over a statement whose entries add up to 0, but its number is skipped. Some banks count other accounts
 * or messages too, so the number must be in no file, and the days between the two must have room for it.
 */
function skipsNumber(earlier: Period, later: Period, sequences: Set<number | undefined>): boolean {
  const [last = Infinity, next = 0] = [earlier.statement.sequence, later.statement.sequence];
  const days = (Date.parse(later.from.day) - Date.parse(earlier.to.day)) / DAY_MS;
  return next > last + 1 && days > 1 && next - last <= days + 1 && !sequences.has(last + 1);
}

/** Each statement but the first must start where another ends, or inside another. They are of one account. */
export function findGaps(statements: Statement[], sequences: Set<number | undefined>): NewEntry[] {
  const distinct = new Map<string, Period>();
  for (const statement of statements) {
    const [from, to] = [openingOf(statement), statement.closing];
    if (statement.kind === "statement" && from && to)
      distinct.set([from.day, from.amount, to.day, to.amount].join(), { statement, from, to });
  }
  const order = ({ from, to }: Period): string => from.day + to.day;
  const periods = [...distinct.values()].sort((a, b) => Number(order(a) > order(b)) - Number(order(a) < order(b)));
  const continues = (later: Period, at: number): boolean =>
    periods.some(({ statement, from, to }, other) => {
      if (other === at) return false;
      if (to.amount === later.from.amount && to.day <= later.to.day) return other < at || to.day === later.to.day;
      const startsAlike = from.amount === later.from.amount && from.day === later.from.day;
      return other < at && (later.from.day < to.day || startsAlike || later.statement.overlaps.has(statement));
    });
  const starts = periods.filter(
    (period, at) => periods[at - 1]?.to.amount !== period.from.amount && !continues(period, at),
  );
  const skips = periods.flatMap((later, at): NewEntry[] => {
    const earlier = periods[at - 1];
    if (earlier?.to.amount !== later.from.amount || !skipsNumber(earlier, later, sequences)) return [];
    const { account, sequence, file } = later.statement;
    const cause = `a statement of ${account} is missing: number ${sequence} follows number ${earlier.statement.sequence}, although their balances fit`;
    return [{ level: "warning", code: "STATEMENT_MISSING", file, cause }];
  });
  const jumps = starts.slice(1).map((later): NewEntry => {
    const earlier = periods[periods.indexOf(later) - 1]!;
    const [end, start] = [earlier.to, later.from].map(({ amount, day }) => `${formatAmount(amount)} on ${day}`);
    const { account, id, file } = later.statement;
    const cause = `a statement of ${account} is missing: ${earlier.statement.id} ends with ${end}, and ${id} starts with ${start}`;
    return { level: "warning", code: "STATEMENT_MISSING", file, cause };
  });
  return [...jumps, ...skips];
}
