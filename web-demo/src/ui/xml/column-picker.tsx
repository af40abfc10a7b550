import type { VNode } from "preact";
import type { Column } from "rowtree";
import { fullTable, xmlTree } from "../../state/inspections.js";
import { allColumns, keepColumn, keptColumns, renameColumn, repeatedPaths } from "../../state/record.js";
import { change, settings } from "../../state/session.js";
import { formatNumber } from "../../words.js";
import { anchor } from "../options/anchors.js";
import { ColumnRow } from "../parts/column-row.js";
import { SelectField, TextInput } from "../parts/inputs.js";
import { Card, useFirst } from "../parts/layout.js";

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
        onChange={(path) => change({ explode: path, ...(repeated === "columns" && { columns: undefined }) })}
      />
      <SelectField
        id={anchor("repeated")}
        label="Repeated values"
        value={repeated === "columns" ? repeated : undefined}
        choices={[
          [undefined, "Joined in one cell"],
          ["columns", "In numbered columns"],
        ]}
        onChange={(next) => change({ repeated: next, columns: undefined })}
      />
    </div>
  );
}

function Row({ column, example }: { column: Column; example: string | undefined }): VNode {
  const { path } = column;
  const chosen = keptColumns.value.find((each) => each.path === path);
  // A context column is always written: it goes when its element is no longer context.
  const isContext = path.startsWith("/") && settings.value.contextPaths !== undefined;
  const isKept = chosen !== undefined || isContext;
  const rename = (text: string): void => {
    if (!chosen) keepColumn(column, true);
    renameColumn(path, text.trim() || column.heading);
  };
  return (
    <ColumnRow
      label={path}
      title={<code title={path}>{path}</code>}
      example={example}
      isKept={isKept}
      isFixed={isContext || (isKept && keptColumns.value.length === 1)}
      onKeep={(isOn) => keepColumn(column, isOn)}
    >
      <td data-label="Heading">
        <TextInput
          label={`Heading of ${path}`}
          disabled={!isKept}
          waitsForEnd
          value={(chosen ?? column).heading}
          onChange={rename}
        />
      </td>
    </ColumnRow>
  );
}

export function ColumnPicker(): VNode | null {
  const [first, more] = useFirst(allColumns.value, 25);
  const isNarrowed = settings.value.columns !== undefined;
  if (first.length === 0 && settings.value.explode === undefined) return null;
  const rows = fullTable.value.value?.candidates[0]?.preview ?? [];
  const reset = (
    <button class="button small" onClick={() => change({ columns: undefined })}>
      Use all columns
    </button>
  );
  const note = isNarrowed && `${formatNumber(keptColumns.value.length)} of ${formatNumber(allColumns.value.length)}`;
  return (
    <Card id={anchor("columns")} title="Columns" note={note} tools={isNarrowed && reset}>
      <Repeats />
      <table class="editor halves">
        <thead>
          <tr>
            <th scope="col">In the record</th>
            <th scope="col">Heading</th>
          </tr>
        </thead>
        <tbody>
          {first.map((column, at) => (
            <Row key={column.path} column={column} example={rows.find((row) => row[at])?.[at]} />
          ))}
        </tbody>
      </table>
      {more}
      {xmlTree.value.value?.complete === false && (
        <p class="card-note">
          {isNarrowed
            ? "Only the ticked columns are written, also if the rest of the file has others."
            : "Columns that first appear later in the file are written too."}
        </p>
      )}
    </Card>
  );
}
