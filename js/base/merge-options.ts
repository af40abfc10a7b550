type Options = Record<string, unknown>;

/** An object literal, from any realm. An instance of a class, such as a stream, is one value. */
function isLiteral(value: unknown): value is Options {
  if (typeof value !== "object" || value === null || Symbol.asyncIterator in value) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

function merged(layers: readonly object[], areWhole: boolean): Options {
  const result = new Map<string, unknown>();
  for (const [key, value] of layers.flatMap((layer) => Object.entries(layer))) {
    if (value === undefined) continue;
    const under = result.get(key);
    result.set(
      key,
      !areWhole && isLiteral(under) && isLiteral(value) ? merged([under, value], key === "links") : value,
    );
  }
  return Object.fromEntries(result);
}

/**
 * The one rule by which a recipe, a config and flags combine, each over the one before: objects merge key by key at
 * every depth, and anything else replaces. A value that is `undefined` counts as not given. A link counts as one value,
 * since `{ value }` and `{ formula }` are alternatives.
 */
export function mergeOptions(...layers: readonly object[]): Options {
  return merged(layers, false);
}
