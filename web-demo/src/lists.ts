/** `Array.prototype.with`, which the oldest supported browsers lack. */
export function replacedAt<Item>(items: Item[], index: number, item: Item): Item[] {
  return items.map((each, at) => (at === index ? item : each));
}

/** With the item at `index` moved `by` places. */
export function moved<Item>(items: Item[], index: number, by: number): Item[] {
  const others = items.filter((_, at) => at !== index);
  others.splice(index + by, 0, items[index]!);
  return others;
}

/** What was typed with commas between. */
export function listIn(text: string): string[] | undefined {
  const items = text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
  return items.length > 0 ? items : undefined;
}
