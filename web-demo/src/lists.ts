/** `Array.prototype.with`, which the oldest supported browsers lack. */
export function replacedAt<Item>(items: Item[], index: number, item: Item): Item[] {
  return items.map((each, at) => (at === index ? item : each));
}

/** What was typed with commas between. */
export function listIn(text: string): string[] | undefined {
  const items = text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
  return items.length > 0 ? items : undefined;
}
