import type { VNode } from "preact";
import type { Hierarchy, RecordType } from "rowtree";
import { adoptFoundColumns, changeRecordType, nameOf, recordTypes, setHierarchy } from "../../state/fields.js";
import { groupBy } from "../../state/grouping.js";
import { typeColumnOf, typesLookLikeIds } from "../../state/job.js";
import { change, settings, target } from "../../state/session.js";
import { counted, listed } from "../../words.js";
import { anchor } from "../options/anchors.js";
import { choicesOf, Field, Select, SelectField, TextInput } from "../parts/inputs.js";
import { Fold, useFirst } from "../parts/layout.js";
import { ScanOffer } from "../scan-offer.js";
import { FieldTable } from "./field-table.js";

/** Neither the type itself nor one under it. */
function possibleParents(type: RecordType): string[] {
  const ruledOut = new Set([nameOf(type)]);
  for (const name of ruledOut)
    for (const each of recordTypes.value) if (each.parent === name) ruledOut.add(nameOf(each));
  return recordTypes.value.map(nameOf).filter((name) => !ruledOut.has(name));
}

function TypeEditor({ type, index }: { type: RecordType; index: number }): VNode {
  const { value, fields = [] } = type;
  return (
    <li>
      <div class="form-row">
        <p class="type-value">
          <span class="note">Rows marked</span> <code>{value}</code>
        </p>
        <Field id={`type-name-${index}`} label="Name">
          <TextInput
            id={`type-name-${index}`}
            label={`Name of ${value} rows`}
            waitsForEnd
            value={nameOf(type)}
            onChange={(text) => changeRecordType(index, { name: text.trim() || undefined })}
          />
        </Field>
        <Field id={`type-parent-${index}`} label="Parent">
          <Select
            id={`type-parent-${index}`}
            label={`Parent of ${value} rows`}
            value={type.parent}
            choices={[[undefined, "None (top level)"], ...choicesOf(possibleParents(type))]}
            onChange={(parent) => changeRecordType(index, { parent })}
          />
        </Field>
      </div>
      {fields.length > 0 && (
        <Fold class="bare" title={`${counted(fields.length, "column")} of ${nameOf(type)}`}>
          <FieldTable fields={fields} recordType={nameOf(type)} typeIndex={index} />
        </Fold>
      )}
    </li>
  );
}

function GroupingQuestion({ first }: { first: RecordType }): VNode {
  const key = typeColumnOf(first)!;
  const columns = [...(first.fields ?? []).map(({ name }) => name), ...Object.keys(settings.value.computed ?? {})];
  return (
    <div id={anchor("grouping")} class="card-note tools" tabIndex={-1}>
      <p>
        {listed(recordTypes.value.map(nameOf), 3)} look like ids, not kinds of rows. Nesting would put one inside
        another.
      </p>
      <button class="button small primary wrapping" onClick={() => groupBy(key, columns)}>
        Group the rows by {key}
      </button>
      <button class="button small" onClick={adoptFoundColumns}>
        They are kinds of rows
      </button>
    </div>
  );
}

export function HierarchyEditor({ hierarchy }: { hierarchy: Hierarchy }): VNode {
  const [first, more] = useFirst(recordTypes.value, 8);
  const chooseTypeField = (text: string): void => {
    const recordTypeField = /^\d+$/.test(text) ? Number(text) : text;
    if (text) setHierarchy({ style: hierarchy.style, recordTypeField });
  };
  return (
    <>
      <div class="form-row">
        <Field id="type-field" label="The type is in column">
          <TextInput
            id="type-field"
            waitsForEnd
            value={String(hierarchy.recordTypeField)}
            onChange={(text) => chooseTypeField(text.trim())}
          />
        </Field>
        <SelectField<Hierarchy["style"]>
          id="hierarchy-style"
          label="A row belongs to"
          value={hierarchy.style}
          choices={[
            ["ordered", "The last parent above it"],
            ["keyed", "The parent with the same keys"],
          ]}
          onChange={(style) => change({ hierarchy: { ...hierarchy, style } })}
        />
      </div>
      {typesLookLikeIds.value && <GroupingQuestion first={recordTypes.value[0]!} />}
      <ul class="record-types">
        {first.map((type, index) => (
          <TypeEditor key={type.value} type={type} index={index} />
        ))}
      </ul>
      {more}
      {settings.value.computed && target.value === "records" && <FieldTable fields={[]} />}
      <ScanOffer what="These types are" />
    </>
  );
}
