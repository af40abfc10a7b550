// Tells of a recipe for a document that was converted without one.
import { closeSync, openSync, readSync } from "node:fs";
import type { Source } from "../index.js";
import { statsOf } from "../io/node/from-folder.js";
import { LazySource } from "../io/sources/source.js";

const TO_TABLES = ["convert", "xml-to-csv", "xml-to-xlsx", "xml-to-tables"];
/** Whoever gives one of these knows what they want of the document. */
const CHOICES = ["recipe", "reconcile", "nodePath", "columns", "tables", "links"];
const HEAD_BYTES = 16_384;

function rootNamespaceOf(path: string): string | undefined {
  const head = Buffer.alloc(HEAD_BYTES);
  const descriptor = openSync(path, "r");
  try {
    readSync(descriptor, head);
  } finally {
    closeSync(descriptor);
  }
  const markup = head.toString().replace(/<!--[^]*?(-->|$)|<\?[^]*?(\?>|$)/g, "");
  const [, prefix, attributes = ""] = /^\s*<(?:([\w.-]+):)?[\w.-]+(\s[^>]*)>/.exec(markup) ?? [];
  const declarations = attributes.matchAll(/\sxmlns(?::([\w.-]+))?\s*=\s*["']([^"']*)/g);
  return [...declarations].find(([, declared]) => declared === prefix)?.[2];
}

/** Only a file on disk can be looked at a second time. */
export async function recipeHint(command: string, options: object, source?: Source): Promise<string | undefined> {
  if (!TO_TABLES.includes(command) || CHOICES.some((name) => name in options)) return undefined;
  const path = source instanceof LazySource ? source.parts.path : undefined;
  const namespace = path !== undefined && statsOf(path)?.isFile() ? rootNamespaceOf(path) : undefined;
  if (!namespace) return undefined;
  const { readingRecipes } = await import("../base/recipes/reading.js");
  const recipe = readingRecipes.find(({ namespaces }) => namespaces.includes(namespace));
  return recipe && `--recipe ${recipe.name} reads this kind of document, with named columns and checked sums`;
}
