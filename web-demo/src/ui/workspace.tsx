// The screen once there is a file.
import type { VNode } from "preact";
import { TARGETS, targetsFrom } from "../job/settings.js";
import { isRunning } from "../state/exporting.js";
import { format, setTarget, target } from "../state/session.js";
import { Changes } from "./csv/changes.js";
import { TableEditor } from "./csv/table-editor.js";
import { Dock } from "./dock.js";
import { FileBar } from "./file-bar.js";
import { Options } from "./options/options.js";
import { Previews } from "./previews.js";
import { MainProblem, Notice, PreviewWarnings } from "./problems.js";
import { Reuse } from "./reuse.js";
import { SchemaEditor } from "./schema/schema-editor.js";
import { ColumnPicker } from "./xml/column-picker.js";
import { RecordPicker } from "./xml/record-picker.js";

function Targets(): VNode {
  return (
    <section class="targets">
      <h2 id="targets-title">Convert to</h2>
      <div role="radiogroup" aria-labelledby="targets-title">
        {targetsFrom(format.value).map((each) => (
          <label key={each} class={`tile ${each === target.value ? "chosen" : ""}`}>
            <input
              type="radio"
              name="target"
              aria-label={TARGETS[each].label}
              checked={each === target.value}
              onChange={() => setTarget(each)}
            />
            <strong>{TARGETS[each].label}</strong>
            <span>{TARGETS[each].hint}</span>
          </label>
        ))}
      </div>
    </section>
  );
}

export function Workspace(): VNode {
  return (
    <main class="workspace">
      <div class="desk" inert={isRunning.value}>
        <FileBar />
        <Targets />
        <Options />
        <div class="stack">
          <Notice />
          <Changes />
          <MainProblem />
          <Previews />
          <PreviewWarnings />
          {target.value === "schema" && <SchemaEditor />}
          {format.value === "csv" && target.value !== "cells" && <TableEditor />}
          {format.value === "xml" && <RecordPicker />}
          {target.value === "table" && <ColumnPicker />}
          <Reuse />
        </div>
      </div>
      <Dock />
    </main>
  );
}
