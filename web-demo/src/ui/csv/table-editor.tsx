import type { VNode } from "preact";
import { optionsFor } from "../../job/settings.js";
import { fields, setNested } from "../../state/fields.js";
import { groupBy } from "../../state/grouping.js";
import { columnNames } from "../../state/links.js";
import { files, settings, target } from "../../state/session.js";
import { counted } from "../../words.js";
import { anchor } from "../options/anchors.js";
import { Check, choicesOf, SelectField } from "../parts/inputs.js";
import { Card, Fold } from "../parts/layout.js";
import { FieldTable } from "./field-table.js";
import { HierarchyEditor } from "./hierarchy.js";

export function TableEditor(): VNode {
  const { hierarchy } = settings.value;
  const table = fields.value.length > 0 ? <FieldTable fields={fields.value} /> : <p class="card-note">None found.</p>;
  if (target.value === "schema" || target.value === "recipe") {
    return (
      <div class="card">
        <Fold title="Columns and their types" note={counted(fields.value.length, "column")}>
          <div id={anchor("fields")} tabIndex={-1}>
            {table}
          </div>
        </Fold>
      </div>
    );
  }
  const nesting = optionsFor(target.value).includes("hierarchy") && (
    <Check id={anchor("hierarchy")} isChecked={hierarchy !== undefined} onChange={setNested}>
      Nest rows of several types
    </Check>
  );
  return (
    <Card id={anchor("fields")} title={hierarchy ? "Record types" : "Columns"} tools={nesting}>
      {hierarchy ? <HierarchyEditor hierarchy={hierarchy} /> : table}
      {!hierarchy && target.value === "records" && columnNames.value.length > 1 && (
        <div class="form-row">
          <SelectField<string | undefined>
            id="group-by"
            label="Group the rows by"
            value={undefined}
            choices={[[undefined, "No column"], ...choicesOf(columnNames.value)]}
            onChange={(key) => groupBy(key!, columnNames.value)}
          />
        </div>
      )}
      {settings.value.fields && files.value.length > 1 && (
        <p class="card-note">Only these columns are written, also if other files have more.</p>
      )}
    </Card>
  );
}
