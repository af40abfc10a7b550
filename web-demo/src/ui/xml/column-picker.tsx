import { computed } from "@preact/signals";
import type { VNode } from "preact";
import type { Column } from "rowtree";
import { fullTable, xmlTree } from "../../state/inspections.js";
import {
  keepColumn,
  listColumns,
  moveColumn,
  renameColumn,
  repeatedPaths,
  setPivot,
  setRepeated,
} from "../../state/record.js";
import { allColumns, keptColumns } from "../../state/tree-columns.js";
import { change, files, settings, target } from "../../state/session.js";
import { formatNumber } from "../../words.js";
import { anchor } from "../options/anchors.js";
import { withComputed } from "../../state/column-order.js";
import { optionsFor } from "../../job/settings.js";
import { ColumnRow, type ColumnRowProps } from "../parts/column-row.js";
import { Field, SelectField, TextInput } from "../parts/inputs.js";
import { Card, Fold, useFirst } from "../parts/layout.js";

const written = computed(() => withComputed(keptColumns.value, ({ heading }) => heading));
const headings = computed(() => written.value.map((column) => (typeof column === "string" ? column : column.heading)));

function Repeats(): VNode | null {
  const { explode, repeated } = settings.value;
  const paths = repeatedPaths.value;
  if (paths.length === 0 && explode === undefined && repeated === undefined) return null;
  const choices = [...new Set([...(explode === undefined ? [] : [explode]), ...paths])];
  return (
    <div class="form-row">
      <SelectField
        id={anchor("explode")}
        label="Rows"
        value={explode}
        choices={[
          [undefined, "One for each record"],
          ...choices.map((path) => [path, `One for each ${path}`] as const),
        ]}
        onChange={(path) => change({ explode: path })}
      />
      <SelectField
        id={anchor("repeated")}
        label="Repeated values"
        value={repeated === "columns" ? repeated : undefined}
        choices={[
          [undefined, "Joined in one cell"],
          ["columns", "In numbered columns"],
        ]}
        onChange={setRepeated}
      />
    </div>
  );
}

/** For elements that hold a key and a value, such as `<Data Name="User">Ann</Data>`. */
function Pivots(): VNode | null {
  const chosen = settings.value.pivot ?? [];
  const likely = fullTable.value.value?.candidates[0]?.pivots ?? [];
  const all = [...chosen, ...likely.filter(({ path }) => !chosen.some((each) => each.path === path))];
  if (all.length === 0) return null;
  return (
    <div class="card-note tools">
      {all.map((pivot) => (
        <button
          key={pivot.path}
          class="button small wrapping"
          aria-pressed={chosen.includes(pivot)}
          onClick={() => setPivot(pivot, !chosen.includes(pivot))}
        >
          A column for each {pivot.key.replace("@", "")} of {pivot.path}
        </button>
      ))}
    </div>
  );
}

/** Nothing where links, and not the columns, give the order. */
function orderOf(heading: string | undefined): ColumnRowProps["order"] {
  if (!optionsFor(target.value).includes("columnOrder")) return undefined;
  const index = heading === undefined ? -1 : headings.value.indexOf(heading);
  return { index, count: headings.value.length, onMove: (by) => moveColumn(heading!, by) };
}

/** Each computed column comes after the column that it follows in the output. */
function withFormulas(columns: Column[]): (Column | string)[] {
  if (!optionsFor(target.value).includes("columnOrder")) return columns;
  const all: (Column | string)[] = [...columns];
  const keyOf = (column: Column | string | undefined) =>
    typeof column === "object" ? `/${column.path}` : `=${column}`;
  for (const [at, column] of written.value.entries()) {
    const before = at === 0 ? -1 : all.map(keyOf).indexOf(keyOf(written.value[at - 1]));
    if (typeof column === "string") all.splice(before + 1, 0, column);
  }
  return all;
}

function Row({ column, example }: { column: Column; example: string | undefined }): VNode {
  const { path } = column;
  const chosen = keptColumns.value.find((each) => each.path === path);
  const isKept = chosen !== undefined;
  return (
    <ColumnRow
      label={path}
      title={<code>{path}</code>}
      example={example}
      isKept={isKept}
      isFixed={isKept && keptColumns.value.length === 1}
      onKeep={(isOn) => keepColumn(column, isOn)}
      order={orderOf(chosen?.heading)}
    >
      <td data-label="Name">
        <TextInput
          label={`Name of ${path}`}
          disabled={!isKept}
          waitsForEnd
          value={(chosen ?? column).heading}
          onChange={(text) => renameColumn(column, text.trim() || column.heading)}
        />
      </td>
    </ColumnRow>
  );
}

function NewColumn(): VNode {
  const add = (path: string): void => {
    if (path) listColumns([...keptColumns.value.filter((each) => each.path !== path), { heading: path, path }]);
  };
  return (
    <Fold title="Add a column by its path">
      <Field id="new-column" label="Path from the record">
        <TextInput id="new-column" waitsForEnd placeholder="../@date" value="" onChange={(text) => add(text.trim())} />
      </Field>
    </Fold>
  );
}

export function ColumnPicker(): VNode | null {
  const [first, more] = useFirst(withFormulas(allColumns.value), 25);
  const isListed = settings.value.columns !== undefined;
  const isNarrowed = isListed || keptColumns.value.length < allColumns.value.length;
  if (first.length === 0 && settings.value.explode === undefined) return null;
  const { preview: rows = [], columns: found = [] } = fullTable.value.value?.candidates[0] ?? {};
  const exampleOf = ({ path }: Column): string | undefined => {
    const at = found.findIndex((each) => each.path === path);
    return rows.find((row) => row[at])?.[at];
  };
  const reset = (
    <button
      class="button small"
      onClick={() =>
        change({ columns: undefined, otherValues: undefined, overrides: undefined, columnOrder: undefined })
      }
    >
      Use all columns
    </button>
  );
  const note = isNarrowed && `${formatNumber(keptColumns.value.length)} of ${formatNumber(allColumns.value.length)}`;
  return (
    <Card id={anchor("columns")} title="Columns" note={note} tools={isNarrowed && reset}>
      <Pivots />
      <Repeats />
      {/* An edit lists the columns that are shown, so it must wait for those of a new record or context. */}
      <fieldset class="plain" role="none" disabled={fullTable.value.isBusy}>
        <table class="editor halves">
          <thead>
            <tr>
              <th scope="col">In the record</th>
              <th scope="col">Name</th>
            </tr>
          </thead>
          <tbody>
            {first.map((column) =>
              typeof column === "string" ? (
                <ColumnRow
                  key={`=${column}`}
                  label={column}
                  title={<span>{column}</span>}
                  example={`= ${settings.value.computed![column]}`}
                  isKept
                  order={orderOf(column)}
                >
                  <td class="note">From your formula</td>
                </ColumnRow>
              ) : (
                <Row key={column.path} column={column} example={exampleOf(column)} />
              ),
            )}
          </tbody>
        </table>
      </fieldset>
      {more}
      {(xmlTree.value.value?.complete === false || files.value.length > 1) && (
        <p class="card-note">
          {isListed
            ? "Only the ticked columns are written, also if others appear further on."
            : "Columns that first appear further on are written too."}
        </p>
      )}
      <NewColumn />
    </Card>
  );
}
