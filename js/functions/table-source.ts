// A table as a Source, whether it was given as a file or as objects.
import type { Run } from "../engine/run.js";
import type { Input } from "../io/input/input.js";
import type { ColumnUse } from "../io/rows/object-rows.js";
import { mayHoldRows, readObjects } from "../io/rows/read-objects.js";
import { destroy, holdErrors } from "../io/sources/readings.js";
import { LazySource, type Source } from "../io/sources/source.js";
import type { TableOptions } from "./table/types.js";

/** CSV or a workbook, or objects with a member for each column. */
export type Table = Source | Iterable<object> | AsyncIterable<object>;

type Options = TableOptions & { computed?: unknown; filter?: unknown };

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

export class TableSource {
  readonly source: Source;
  #use: ColumnUse = { used: undefined, awaited: [] };
  #holdsObjects = false;

  constructor(table: unknown) {
    holdErrors(table, 0);
    this.source = mayHoldRows(table)
      ? new LazySource({
          open: async (signal) => {
            const reading = await readObjects(table, this.#use, signal);
            this.#holdsObjects = reading.holdsFrames === true;
            return reading;
          },
          discard: () => destroy(table),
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
    this.#use = columnUse(options, linked);
    await call.inputs[0]?.open(call.run);
    // A program writes a number as text with a point, so "1.234" is not in doubt.
    return this.#holdsObjects ? { ...forCore, decimalMark: options.decimalMark ?? "." } : forCore;
  }
}
