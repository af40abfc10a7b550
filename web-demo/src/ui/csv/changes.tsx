// How this file's columns differ from those in the settings.
import type { VNode } from "preact";
import type { FieldType } from "rowtree";
import {
  absentHeadings,
  adoptFoundColumns,
  adoptSuggestion,
  adoptType,
  fields,
  headingOf,
  passOnChoices,
} from "../../state/fields.js";
import { csvInspection } from "../../state/inspections.js";
import { capitalized } from "../../words.js";
import { choicesOf, Select } from "../parts/inputs.js";
import { Banner, useFirst } from "../parts/layout.js";
import { TYPE_NAMES } from "./field-table.js";

function Absent({ heading }: { heading: string }): VNode {
  return (
    <li>
      <span>This file has no column “{heading}”.</span>
      <Select<string | undefined>
        label={`Column that takes the place of ${heading}`}
        value={undefined}
        choices={[[undefined, "It is now called…"], ...choicesOf(fields.value.map(headingOf))]}
        onChange={(heir) => passOnChoices(heading, heir)}
      />
      <button class="button small" onClick={() => passOnChoices(heading, undefined)}>
        Forget {heading}
      </button>
    </li>
  );
}

export function Changes(): VNode | null {
  // A record type without rows stays in the settings, and needs no decision.
  const changes = csvInspection.value.value?.changes.filter(({ kind, field }) => kind !== "removed" || field) ?? [];
  const [first, more] = useFirst(changes, 8);
  if (changes.length + absentHeadings.value.length === 0) return null;
  return (
    <Banner tone="info">
      <h2>This file's columns differ from your settings</h2>
      <ul class="remedies">
        {absentHeadings.value.map((heading) => (
          <Absent key={heading} heading={heading} />
        ))}
      </ul>
      <ul class="changes">
        {first.map((change) => (
          <li key={change.message}>
            <span class="tag-label">{capitalized(change.kind)}</span>
            <span>
              {capitalized(change.message)}.{" "}
              {change.suggestion !== undefined && (
                <button class="link" onClick={() => adoptSuggestion(change)}>
                  Read {change.suggestion} in its place
                </button>
              )}
              {change.kind === "retyped" && (
                <button class="link" onClick={() => adoptType(change)}>
                  Change it to {TYPE_NAMES[change.to as FieldType].toLowerCase()}
                </button>
              )}
            </span>
          </li>
        ))}
      </ul>
      {more}
      {changes.some(({ kind }) => kind !== "retyped") && (
        <button class="button small" onClick={adoptFoundColumns}>
          Update the settings to this file
        </button>
      )}
    </Banner>
  );
}
