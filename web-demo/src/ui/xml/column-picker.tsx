import type { VNode } from "preact";
import type { Column } from "rowtree";
import { fullTable, xmlTree } from "../../state/inspections.js";
import {
  allColumns,
  keepColumn,
  keptColumns,
  listColumns,
  moveColumn,
  renameColumn,
  repeatedPaths,
  setPivot,
  setRepeated,
} from "../../state/record.js";
import { change, files, settings } from "../../state/session.js";
import { formatNumber } from "../../words.js";
import { anchor } from "../options/anchors.js";
import { ColumnRow } from "../parts/column-row.js";
import { Field, SelectField, TextInput } from "../parts/inputs.js";
import { Card, Fold, useFirst } from "../parts/layout.js";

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
      order={{
        index: chosen ? keptColumns.value.indexOf(chosen) : -1,
        count: keptColumns.value.length,
        onMove: (by) => moveColumn(column, by),
      }}
    >
      <td data-label="Heading">
        <TextInput
          label={`Heading of ${path}`}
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
  const [first, more] = useFirst(allColumns.value, 25);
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
      onClick={() => change({ columns: undefined, otherValues: undefined, overrides: undefined })}
    >
      Use all columns
    </button>
  );
  const note = isNarrowed && `${formatNumber(keptColumns.value.length)} of ${formatNumber(allColumns.value.length)}`;
  return (
    <Card id={anchor("columns")} title="Columns" note={note} tools={isNarrowed && reset}>
      <Pivots />
      <Repeats />
      <table class="editor halves">
        <thead>
          <tr>
            <th scope="col">In the record</th>
            <th scope="col">Heading</th>
          </tr>
        </thead>
        <tbody>
          {first.map((column) => (
            <Row key={column.path} column={column} example={exampleOf(column)} />
          ))}
        </tbody>
      </table>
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
