// Which entries of different statements are one booking.
import { openingOf, type Statement } from "./balances.js";

export interface Entry {
  /** The number of its first row, and of the row after its last. */
  start: number;
  end: number;
  statement: Statement;
  day: string;
  amount: string;
  /** The bank's, if any. */
  reference: string;
  /** Its first transaction's end-to-end id and parties, as far as it has them. */
  marks: string[];
  /** How many cells its rows fill. */
  richness: number;
}

interface Booking {
  /** The richest of its entries. */
  best: Entry;
  statements: Statement[];
}

/** One starts where the other ends, so their entries all count, however alike. */
function areConsecutive(one: Statement, other: Statement): boolean {
  const [start, otherStart] = [openingOf(one)?.amount, openingOf(other)?.amount];
  if (start === undefined || otherStart === undefined || start === otherStart) return false;
  return one.kind === other.kind && (one.closing?.amount === otherStart || other.closing?.amount === start);
}

function isOf({ best, statements }: Booking, { statement, reference, marks }: Entry): boolean {
  if (statements.some((other) => other === statement || areConsecutive(other, statement))) return false;
  if (reference && best.reference) {
    // Some banks give an advice and its statement different references.
    const isSamePayment = best.statement.kind !== statement.kind && marks[0] !== "" && marks[0] === best.marks[0];
    return reference === best.reference || isSamePayment;
  }
  // Each advice tells of new bookings, whereas reports repeat those of the day so far.
  if (statement.kind === "advice" && statements.some(({ kind, id }) => kind === "advice" && id !== statement.id))
    return false;
  return marks.every((mark, at) => !mark || !best.marks[at] || mark === best.marks[at]);
}

function listIn<Key, Item>(lists: Map<Key, Item[]>, key: Key): Item[] {
  if (!lists.has(key)) lists.set(key, []);
  return lists.get(key)!;
}

export class Bookings {
  /** The entries that another stands for. */
  readonly repeats: Pick<Entry, "start" | "end">[] = [];
  readonly all: Booking[] = [];
  /** By account, day and amount, and by these with all else that is known of them. */
  readonly #alike = new Map<string, Booking[]>();
  /** Those of the current statement, which cannot match its own entries, and so need not be searched. */
  #fresh: [keys: string[], booking: Booking][] = [];

  add(entry: Entry): void {
    const { statement } = entry;
    if (this.#fresh[0] && this.#fresh[0][1].statements[0] !== statement) {
      for (const [keys, booking] of this.#fresh.splice(0))
        for (const key of keys) listIn(this.#alike, key).push(booking);
    }
    const rough = [statement.account, entry.day, entry.amount].join("\0");
    const keys = [[rough, entry.reference, ...entry.marks].join("\0"), rough];
    for (const key of keys) {
      const known = this.#alike.get(key)?.find((booking) => isOf(booking, entry));
      if (known) return this.#merge(known, entry);
    }
    const booking = { best: entry, statements: [statement] };
    this.all.push(booking);
    this.#fresh.push([keys, booking]);
  }

  #merge(known: Booking, entry: Entry): void {
    for (const other of known.statements) {
      other.overlaps.add(entry.statement);
      entry.statement.overlaps.add(other);
    }
    known.statements.push(entry.statement);
    const isRicher = entry.richness > known.best.richness;
    const { start, end } = isRicher ? known.best : entry;
    this.repeats.push({ start, end });
    if (isRicher) known.best = entry;
  }
}
