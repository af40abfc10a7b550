// How this file's columns differ from those in the settings.
import type { VNode } from "preact";
import type { FieldType } from "rowtree";
import { adoptFoundColumns, adoptType } from "../../state/fields.js";
import { csvInspection } from "../../state/inspections.js";
import { capitalized } from "../../words.js";
import { Banner, useFirst } from "../parts/layout.js";
import { TYPE_NAMES } from "./field-table.js";

export function Changes(): VNode | null {
  // A record type without rows stays in the settings, and needs no decision.
  const changes = csvInspection.value.value?.changes.filter(({ kind, field }) => kind !== "removed" || field) ?? [];
  const [first, more] = useFirst(changes, 8);
  if (changes.length === 0) return null;
  return (
    <Banner tone="info">
      <h2>This file's columns differ from your settings</h2>
      <ul class="changes">
        {first.map((change) => (
          <li key={change.message}>
            <span class="tag-label">{capitalized(change.kind)}</span>
            <span>
              {capitalized(change.message)}.{" "}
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
