/** `Array.prototype.with`, which the oldest supported browsers lack. */
export function replacedAt<Item>(items: Item[], index: number, item: Item): Item[] {
  return items.map((each, at) => (at === index ? item : each));
}
