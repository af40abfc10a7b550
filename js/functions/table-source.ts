// A table as a Source, whether it was given as a file or as objects.
import { isPlainObject } from "../base/declare.js";
import { isRow } from "../engine/results.js";
import type { Run } from "../engine/run.js";
import type { Input } from "../io/input/input.js";
import type { ColumnUse } from "../io/rows/object-rows.js";
import { mayHoldRows, type ObjectUse, readObjects } from "../io/rows/read-objects.js";
import { destroy, holdErrors } from "../io/sources/readings.js";
import { LazySource, type Source } from "../io/sources/source.js";
import type { TableOptions } from "./table/types.js";

/** CSV or a workbook, objects with a key for each column, nested objects, or one object that is a document. */
export type Table = Source | Iterable<object> | AsyncIterable<object> | Readonly<Record<string, unknown>>;

type Options = TableOptions & { computed?: unknown; filter?: unknown; to?: unknown; outputColumns?: unknown };

/** The columns that a mapping names, and whether it may use others too. */
export interface Linked {
  names: string[];
  usesOthers: boolean;
}

function columnUse(
  { fields, overrides = {}, matchBy = "heading", computed, filter, hierarchy }: Options,
  linked?: Linked,
): ColumnUse {
  if (matchBy !== "heading" || hierarchy) return { used: undefined, awaited: [] };
  const listed = fields?.map(({ name, heading }) => heading ?? name);
  if (listed) return { used: listed, awaited: listed };
  const changed = Object.keys(overrides);
  const hasFormulas = computed !== undefined || filter !== undefined;
  return {
    used: linked && !linked.usesOthers && !hasFormulas ? [...linked.names, ...changed] : undefined,
    // A link may name a column that is renamed or computed.
    awaited: changed.length > 0 || hasFormulas ? changed : (linked?.names ?? []),
  };
}

/** One of several inputs. An array of objects is read as the JSON that it would give. */
export function sourceAmongSeveral(item: unknown): unknown {
  if (!Array.isArray(item) || !item.every(isPlainObject)) return item;
  const use = { used: undefined, awaited: [], nesting: { hasXmlKeys: false, hidden: [] }, isTree: true };
  return new LazySource({ open: (signal) => readObjects(item, use, signal) });
}

export class TableSource {
  readonly source: Source;
  #use: ObjectUse = { used: undefined, awaited: [] };
  #holdsObjects = false;
  #holdsTree = false;
  readonly #isLone: boolean;

  constructor(table: unknown) {
    holdErrors(table, 0);
    this.#isLone = !mayHoldRows(table) && isRow(table) && !("getReader" in table);
    const items: unknown = this.#isLone ? [table] : table;
    this.source = mayHoldRows(items)
      ? new LazySource({
          open: async (signal) => {
            const reading = await readObjects(items, this.#use, signal);
            this.#holdsTree = reading.holdsJson === true;
            this.#holdsObjects = reading.holdsFrames === true;
            return reading;
          },
          discard: () => destroy(items),
        })
      : (table as Source);
  }

  /** Opens the input that was made from `source`. Gives `forCore` as a job on it takes them. */
  async open(
    call: { run: Run; inputs: Input[]; options?: object },
    forCore = call.options ?? {},
    linked?: Linked,
  ): Promise<object> {
    const options: Options = forCore;
    const use = columnUse(options, linked);
    const hidden = Object.keys(options.overrides ?? {}).filter((key) => options.overrides![key]!.import === false);
    // A mapping and `fields` name their columns, and so leave nested values alone unless a name is a path.
    const named = linked?.names ?? options.fields?.map(({ name, heading }) => heading ?? name);
    const mayNest = !options.hierarchy && (named?.some((name) => name.includes("/")) ?? true);
    const hasXmlKeys = options.to === "xml" && !options.outputColumns && !options.overrides;
    this.#use = { ...use, nesting: mayNest ? { hasXmlKeys, hidden } : undefined, isLone: this.#isLone };
    await call.inputs[0]?.open(call.run);
    if (this.#holdsTree) {
      // The hidden keys never reach the core, and the others keep their shape. A path is the core's to follow.
      const shown = Object.entries(options.overrides ?? {}).filter(
        ([key]) => !hidden.includes(key) || key.includes("/"),
      );
      const overrides = shown.length > 0 ? Object.fromEntries(shown) : undefined;
      return { joinWith: "|", ...forCore, overrides, isList: !this.#isLone };
    }
    // A program writes a number as text with a point, so "1.234" is not in doubt.
    return this.#holdsObjects ? { ...forCore, decimalMark: options.decimalMark ?? "." } : forCore;
  }
}
