// Sums of money, exactly. An amount is a count of its smallest part.

const DECIMALS = 12;
const NUMBER = /^([+-]?)(\d{0,40})(?:\.(\d{0,12})0*)?$/;

/** Nothing for a blank, or for what is no xs:decimal. */
export function parseAmount(text: string): bigint | undefined {
  const [, sign, whole = "", fraction = ""] = NUMBER.exec(text.trim()) ?? [];
  return whole || fraction ? BigInt(`${sign}${whole}${fraction.padEnd(DECIMALS, "0")}`) : undefined;
}

/** With as many decimals as `model` has, or more if it needs them. */
export function formatAmount(amount: bigint, model = "0.00"): string {
  const digits = String(amount < 0n ? -amount : amount).padStart(DECIMALS + 1, "0");
  const least = model.trim().split(".")[1]?.length ?? 0;
  const fraction = digits.slice(-DECIMALS).replace(/0+$/, "").padEnd(least, "0");
  return `${amount < 0n ? "-" : ""}${digits.slice(0, -DECIMALS)}${fraction && "."}${fraction}`;
}

/** What is no number stays as it is, for the recipe's formulas to refuse. */
export function negated(text: string): string {
  const amount = parseAmount(text);
  return amount === undefined ? text : formatAmount(-amount, text);
}
