// The screen once there is a file.
import type { VNode } from "preact";
import { hasColumns, isMapping, optionsFor, type Target, TARGETS } from "../job/settings.js";
import { isRunning } from "../state/exporting.js";
import { needsRecord } from "../state/inspections.js";
import { chooseRecipe, recipes, targetFor } from "../state/recipes.js";
import { allSettings, format, offeredTargets, setTarget, target } from "../state/session.js";
import { Answers } from "./answers.js";
import { Changes } from "./csv/changes.js";
import { TableEditor } from "./csv/table-editor.js";
import { Dock } from "./dock.js";
import { FileBar } from "./file-bar.js";
import { Formulas } from "./formulas/formulas.js";
import { Options } from "./options/options.js";
import { Previews } from "./previews.js";
import { MainProblem, Notice, PreviewWarnings } from "./problems.js";
import { Params, RecipeForm, RecipeOffer } from "./recipes.js";
import { Reuse } from "./reuse.js";
import { OtherTables } from "./schema/other-tables.js";
import { SchemaEditor } from "./schema/schema-editor.js";
import { ColumnPicker } from "./xml/column-picker.js";
import { Faults, Verdict } from "./xml/faults.js";
import { RecordPicker } from "./xml/record-picker.js";

/** A recipe that makes one table cannot make several, nor the reverse. */
function chooseTarget(next: Target): void {
  const chosen = recipes.value.find(({ name }) => name === allSettings.value.recipe);
  if (chosen && optionsFor(next).includes("recipe") && targetFor(chosen, next) !== next) chooseRecipe(undefined);
  setTarget(next);
}

function Targets(): VNode {
  return (
    <section class="targets">
      <h2 id="targets-title">Convert to</h2>
      <div role="radiogroup" aria-labelledby="targets-title">
        {offeredTargets.value.map((each) => (
          <label key={each} class={`tile ${each === target.value ? "chosen" : ""}`}>
            <input
              type="radio"
              name="target"
              aria-label={TARGETS[each].label}
              checked={each === target.value}
              onChange={() => chooseTarget(each)}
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
          {format.value === "xml" && optionsFor(target.value).includes("recipe") && <RecipeOffer />}
          {target.value === "recipe" && <RecipeForm />}
          {target.value === "recipe" && <OtherTables />}
          {target.value === "recipe" && <Params />}
          <MainProblem />
          <Answers />
          {target.value === "check" && <SchemaEditor />}
          <Faults />
          <Previews />
          {optionsFor(target.value).includes("computed") && <Formulas />}
          {target.value !== "recipe" && <Params />}
          <PreviewWarnings />
          {isMapping(target.value) && <SchemaEditor />}
          {format.value === "csv" && optionsFor(target.value).includes("fields") && <TableEditor />}
          {needsRecord.value && <RecordPicker />}
          {needsRecord.value && hasColumns(target.value) && <ColumnPicker />}
          <Reuse />
        </div>
      </div>
      {target.value === "check" ? <Verdict /> : <Dock />}
    </main>
  );
}
