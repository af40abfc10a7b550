// The schemas and rules that the user names, and the files near them that they include, import or redefine. Only relative
// locations are followed. Which file a location means is the core's decision; this only has to offer the right ones.
import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, posix, resolve, win32 } from "node:path";
import { unescape } from "node:querystring";
import { fromFile } from "../../io/node/from-file.js";
import { isPlainObject } from "../../base/declare.js";
import { badOption } from "../../base/parse-options.js";
import { findEncoding } from "../../io/input/encoding.js";
import type { Schemas } from "./schemas.js";
import { localPath } from "../../io/node/paths.js";

interface SchemaFile {
  /** Its key in `schemas`. */
  name: string;
  path: string;
}

/** The core takes no more than this of all schemas together. */
const MOST_BYTES = 64 * 2 ** 20;
/** Comments are matched only to be passed over. */
const DIRECTIVES = /<!--[^]*?(?:-->|$)|<(?:[^\s<>:]+:)?(?:include|import|redefine|override)\s([^<>]*)/g;
/** What `document()` reads is found only by a plain name in the rule file's own folder, such as a code list's. */
const RULE_REFERENCES =
  /<!--[^]*?(?:-->|$)|<(?:[^\s<>:]+:)?(?:include|extends|import)\s([^<>]*)|\bdoc(?:ument)?\(\s*(?:['"]|&apos;|&quot;)([^'"&/\\]+\.(?:xml|gc))/g;

function attributeIn(text: string, name: string): string | undefined {
  const value = new RegExp(`\\b${name}\\s*=\\s*("[^"]*"|'[^']*')`).exec(text)?.[1];
  return value?.slice(1, -1).replaceAll("&amp;", "&").trim();
}

/** Empty for a pipe, which can be read only once, and for a file whose fault the job itself will report. */
function textOf(path: string): string {
  try {
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > MOST_BYTES) return "";
    const bytes = readFileSync(path);
    const [encoding] = findEncoding(bytes, { option: undefined, syntax: "xml", contentType: undefined });
    return new TextDecoder(encoding).decode(bytes);
  } catch {
    return "";
  }
}

/** Nothing unless it is a regular file. */
function realFile(path: string): string | undefined {
  try {
    return statSync(path).isFile() ? realpathSync(path) : undefined;
  } catch {
    return undefined;
  }
}

function isRelative(location: string): boolean {
  return !win32.isAbsolute(location) && !URL.canParse(location);
}

function beside(file: SchemaFile, location: string): SchemaFile {
  const folder = posix.dirname(file.name.replaceAll("\\", "/"));
  return { name: posix.join(folder, location), path: join(dirname(file.path), location) };
}

class Neighbourhood {
  readonly #targetNamespaces = new Map<string, string | undefined>();

  /** What `file` needs, as far as it is on the disk. */
  *neededBy(file: SchemaFile): Generator<SchemaFile> {
    for (const [, attributes] of textOf(file.path).matchAll(DIRECTIVES)) {
      if (attributes === undefined) continue;
      const location = unescape(attributeIn(attributes, "schemaLocation") ?? "").replaceAll("\\", "/");
      const named = beside(file, location);
      if (isRelative(location) && realFile(named.path)) yield named;
      else yield* this.#standIns(file, posix.basename(location), attributeIn(attributes, "namespace"));
    }
  }

  /** For a URL, a folder that was flattened or an import without a location: files in the same folder. */
  #standIns(file: SchemaFile, fileName: string, namespace: string | undefined): SchemaFile[] {
    const names = readdirSync(dirname(file.path)).sort();
    const alike = names.filter((name) => name.toLowerCase() === fileName.toLowerCase());
    const declaresIt = (name: string): boolean =>
      namespace !== undefined && /\.xsd$/i.test(name) && this.#targetNamespaceOf(beside(file, name).path) === namespace;
    return (alike.length > 0 ? alike : names.filter(declaresIt)).map((name) => beside(file, name));
  }

  #targetNamespaceOf(path: string): string | undefined {
    if (!this.#targetNamespaces.has(path))
      this.#targetNamespaces.set(path, attributeIn(textOf(path), "targetNamespace"));
    return this.#targetNamespaces.get(path);
  }
}

/** The rule files that `file` includes or reads. One that is not on the disk is left for the core to name. */
function* rulesNeededBy(file: SchemaFile): Generator<SchemaFile> {
  for (const [, attributes, quoted] of textOf(file.path).matchAll(RULE_REFERENCES)) {
    const written = attributes === undefined ? quoted : attributeIn(attributes, "href")?.replace(/#.*/, "");
    const location = unescape(written ?? "").replaceAll("\\", "/");
    const named = beside(file, location);
    yield isRelative(location) && realFile(named.path) ? named : beside(file, posix.basename(location));
  }
}

type Paths = string | readonly string[] | Record<string, string>;

function namedFiles(option: string, given: unknown, folder: string): SchemaFile[] {
  const entries = isPlainObject(given) ? Object.entries(given) : [given].flat().map((path) => [path, path]);
  return entries.map(([name, path]) => {
    if (typeof path !== "string") throw badOption(option, "must be a path, a list of paths or { name: path }");
    return { name: String(name), path: resolve(folder, localPath(path, "a schema")) };
  });
}

function withNeeded(files: SchemaFile[], neededBy: (file: SchemaFile) => Iterable<SchemaFile>): Schemas {
  const names = new Set(files.map(({ name }) => name));
  const identities = new Set(files.map(({ path }) => realFile(path)));
  // The list grows as it is walked.
  for (const file of files) {
    for (const needed of neededBy(file)) {
      const identity = realFile(needed.path);
      if (identity === undefined || identities.has(identity) || names.has(needed.name)) continue;
      identities.add(identity);
      names.add(needed.name);
      files.push(needed);
    }
  }
  return Object.fromEntries(files.map(({ name, path }) => [name, fromFile(path)]));
}

/** Gives the option `schemas` from XSD files on disk, with the files that they need. Paths start at `folder`. */
export function fromSchemaFiles(given: Paths, folder = "."): Schemas {
  const neighbourhood = new Neighbourhood();
  return withNeeded(namedFiles("schemas", given, folder), (file) => neighbourhood.neededBy(file));
}

/** Gives the option `rules` from Schematron files on disk, with the files that they need. Paths start at `folder`. */
export function fromRuleFiles(given: Paths, folder = "."): Schemas {
  return withNeeded(namedFiles("rules", given, folder), rulesNeededBy);
}
