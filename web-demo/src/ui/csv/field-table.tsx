import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { CsvColumn, FieldType } from "rowtree";
import { plainOptions } from "../../job/job.js";
import { ATTRIBUTE, optionsFor, type PlacedField } from "../../job/settings.js";
import { changeField, type FieldPlace, placeComputed, headingOf, moveField, renameField } from "../../state/fields.js";
import { csvInspection } from "../../state/inspections.js";
import { job } from "../../state/job.js";
import { settings, target } from "../../state/session.js";
import { withComputed } from "../../state/column-order.js";
import { ColumnRow, type ColumnRowProps } from "../parts/column-row.js";
import { type Choice, Select, TextInput } from "../parts/inputs.js";
import { useFirst } from "../parts/layout.js";

export const TYPE_NAMES: Record<FieldType, string> = {
  text: "Text",
  integer: "Whole number",
  decimal: "Decimal",
  date: "Date",
  dateTime: "Date and time",
  time: "Time",
  boolean: "True or false",
};

const KEYS: Choice<number | undefined>[] = [
  [undefined, "None"],
  ...[1, 2, 3, 4, 5, 6].map((rank) => [rank, `Key ${rank}`] as const),
];

const detectsTypes = (): boolean => plainOptions(job.value).types === "detect";

function typeChoices(column: CsvColumn | undefined): Choice<FieldType | undefined>[] {
  const all = Object.entries(TYPE_NAMES) as [FieldType, string][];
  if (!detectsTypes()) return [[undefined, TYPE_NAMES.text], ...all.slice(1)];
  return [[undefined, `Detected: ${TYPE_NAMES[column?.detectedType ?? "text"]}`], ...all];
}

interface PlacementProps {
  field: PlacedField;
  label: string;
  onChange: (path: string | undefined) => void;
}

function Placement({ field, label, onChange }: PlacementProps): VNode {
  const [wantsPath, setWantsPath] = useState(false);
  const { path } = field;
  const usual = path === undefined ? "element" : path === ATTRIBUTE ? "attribute" : "path";
  const kind = wantsPath ? "path" : usual;
  return (
    <div class="pair">
      <Select
        label={`Write ${label} as`}
        disabled={field.import === false}
        value={kind}
        choices={[
          ["element", "Element"],
          ["attribute", "Attribute"],
          ["path", "Path…"],
        ]}
        onChange={(next) => {
          setWantsPath(next === "path");
          if (next !== "path") onChange(next === "attribute" ? ATTRIBUTE : undefined);
        }}
      />
      {kind === "path" && (
        <TextInput
          label={`Path of ${label}`}
          placeholder="address/city"
          waitsForEnd
          value={path === ATTRIBUTE ? `@${field.name}` : (path ?? "")}
          onChange={(text) => onChange(text.trim() || undefined)}
        />
      )}
    </div>
  );
}

interface RowProps {
  field: PlacedField;
  place: FieldPlace;
  recordType: string | undefined;
  order: ColumnRowProps["order"];
}

function Row({ field, place, recordType, order }: RowProps): VNode {
  const column = csvInspection.value.value?.columns.find(
    (each) => each.name === field.name && each.recordType === recordType,
  );
  const title =
    recordType === undefined || field.heading ? headingOf(field) : `Column ${field.position ?? place.index + 1}`;
  const label = recordType === undefined ? title : `${title} of ${recordType}`;
  const isKept = field.import !== false;
  const isPlainText = field.type === "text" && !detectsTypes();
  return (
    <ColumnRow
      label={label}
      title={<span title={title}>{title}</span>}
      example={column?.example}
      isKept={isKept}
      onKeep={(isOn) => changeField(place, { import: isOn && undefined })}
      order={order}
    >
      {target.value !== "schema" && (
        <td data-label="Name">
          <TextInput
            label={`Name of ${label}`}
            disabled={!isKept}
            waitsForEnd
            value={field.name}
            onChange={(text) => renameField(place, text.trim() || headingOf(field))}
          />
        </td>
      )}
      <td data-label="Type">
        <Select
          label={`Type of ${label}`}
          disabled={!isKept}
          value={isPlainText ? undefined : field.type}
          choices={typeChoices(column)}
          onChange={(type) => changeField(place, { type, decimalMark: undefined, dateFormat: undefined })}
        />
      </td>
      {target.value === "records" && (
        <td data-label="Write as">
          <Placement field={field} label={label} onChange={(path) => changeField(place, { path })} />
        </td>
      )}
      {settings.value.hierarchy?.style === "keyed" && (
        <td data-label="Key">
          <Select
            label={`Key of ${label}`}
            value={field.key || undefined}
            choices={KEYS}
            onChange={(key) => changeField(place, { key })}
          />
        </td>
      )}
    </ColumnRow>
  );
}

function ComputedRow({ name, order }: { name: string; order: ColumnRowProps["order"] }): VNode {
  const { computed = {}, columns } = settings.value;
  const path = columns?.find(({ heading }) => heading === name)?.path;
  return (
    <ColumnRow
      label={name}
      title={<span title={name}>{name}</span>}
      example={`= ${computed[name]}`}
      isKept
      order={order}
    >
      <td class="note" colSpan={2}>
        From your formula
      </td>
      {target.value === "records" && (
        <td data-label="Write as">
          <Placement field={{ name, path }} label={name} onChange={(next) => placeComputed(name, next)} />
        </td>
      )}
    </ColumnRow>
  );
}

interface FieldTableProps {
  fields: PlacedField[];
  /** In a hierarchy. */
  recordType?: string;
  typeIndex?: number;
}

export function FieldTable({ fields, recordType, typeIndex }: FieldTableProps): VNode {
  const listsComputed = recordType === undefined && optionsFor(target.value).includes("columnOrder");
  const hasOrder = listsComputed && !settings.value.hierarchy;
  const all = listsComputed ? withComputed(fields, ({ name }) => name) : fields;
  const [first, more] = useFirst<PlacedField | string>(all, 25);
  const rowOf = (field: PlacedField | string, at: number): VNode => {
    const name = typeof field === "string" ? field : field.name;
    const order = hasOrder ? { index: at, count: all.length, onMove: (by: number) => moveField(name, by) } : undefined;
    if (typeof field === "string") return <ComputedRow key={name} name={name} order={order} />;
    const place = { index: fields.indexOf(field), typeIndex };
    return (
      <Row key={field.position ?? -place.index} field={field} place={place} recordType={recordType} order={order} />
    );
  };
  return (
    <>
      <table class="editor">
        <thead>
          <tr>
            <th scope="col">In the file</th>
            {target.value !== "schema" && <th scope="col">Name</th>}
            <th scope="col">Type</th>
            {target.value === "records" && <th scope="col">Write as</th>}
            {settings.value.hierarchy?.style === "keyed" && <th scope="col">Key</th>}
          </tr>
        </thead>
        <tbody>{first.map(rowOf)}</tbody>
      </table>
      {more}
    </>
  );
}
