type Options = Record<string, unknown>;

/** An object literal, from any realm. An instance of a class, such as a stream, is one value. */
function isLiteral(value: unknown): value is Options {
  if (typeof value !== "object" || value === null || Symbol.asyncIterator in value) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/**
 * The one rule by which a recipe, a config and flags combine, each over the one before: objects merge key by key at
 * every depth, and anything else replaces. A value that is `undefined` counts as not given.
 */
export function mergeOptions(...layers: readonly object[]): Options {
  const merged = new Map<string, unknown>();
  for (const [key, value] of layers.flatMap((layer) => Object.entries(layer))) {
    const under = merged.get(key);
    if (value !== undefined) merged.set(key, isLiteral(under) && isLiteral(value) ? mergeOptions(under, value) : value);
  }
  return Object.fromEntries(merged);
}
