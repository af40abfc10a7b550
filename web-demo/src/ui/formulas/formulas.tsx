// Columns that are worked out, and the filter.
import type { VNode } from "preact";
import type { Problem } from "../../job/problem.js";
import { orNothing } from "../../job/settings.js";
import { replacedAt } from "../../lists.js";
import { fields, formulasAfterRename, nameOf, recordTypes, removeComputed } from "../../state/fields.js";
import { filterableTypes, filterOpening, typeOfFilter } from "../../state/job.js";
import { previewProblem } from "../../state/previews.js";
import { recipe } from "../../state/recipes.js";
import { keptColumns } from "../../state/tree-columns.js";
import { change, choose, format, settings } from "../../state/session.js";
import { anchor } from "../options/anchors.js";
import { Icon } from "../parts/icon.js";
import { SelectField, TextInput } from "../parts/inputs.js";
import { Card } from "../parts/layout.js";
import { FormulaInput } from "./formula-input.js";

type Entry = [heading: string, formula: string];

function problemIn(option: string): Problem | undefined {
  const problem = previewProblem.value;
  if (problem?.subject !== option) return undefined;
  const shift = option === "filter" ? Array.from(filterOpening.value).length : 0;
  return problem.character ? { ...problem, character: problem.character - shift } : problem;
}

/** A mistake is shown at its formula. Above it, a banner would come and go as the user types. */
export function isInFormula({ subject, code }: Problem): boolean {
  const own = ["filter", ...Object.keys(settings.value.computed ?? {}).map((heading) => `computed.${heading}`)];
  return own.includes(subject ?? "") && code !== "FORMULA_BAD_VALUE";
}

function tableColumns(): string[] {
  if (format.value === "xml")
    return recipe.value?.columns.map(({ name }) => name) ?? keptColumns.value.map(({ heading }) => heading);
  return [...fields.value, ...recordTypes.value.flatMap((type) => type.fields ?? [])].map(({ name }) => name);
}

function RemoveButton({ label, onClick }: { label: string; onClick: () => void }): VNode {
  return (
    <button class="icon-button" aria-label={label} onClick={onClick}>
      <Icon name="close" />
    </button>
  );
}

export function Formulas(): VNode {
  const { computed = {}, filter } = settings.value;
  const entries = Object.entries(computed);
  const store = (next: Entry[], typed?: string): void =>
    change({ computed: orNothing(Object.fromEntries(next)) }, typed);
  const columnsBefore = (at: number): string[] => [
    ...new Set([...tableColumns(), ...Object.keys(computed).slice(0, at)]),
  ];
  const free = (heading: string): string => (Object.hasOwn(computed, heading) ? free(`${heading} 2`) : heading);
  const rename = (at: number, heading: string): void => {
    const others = formulasAfterRename(entries[at]![0], heading);
    const renamed = Object.entries(others.computed!);
    change({ ...others, computed: Object.fromEntries(replacedAt(renamed, at, [heading, entries[at]![1]])) });
  };
  const tools = (
    <>
      <button class="button small" onClick={() => store([...entries, [free("New column"), ""]])}>
        Add a column
      </button>
      <button class="button small" disabled={filter !== undefined} onClick={() => change({ filter: "" })}>
        Filter the rows
      </button>
    </>
  );
  return (
    <Card id={anchor("computed")} title="Formulas" note="As in a spreadsheet." tools={tools}>
      {entries.map(([heading, formula], at) => (
        <div key={at} class="formula-row">
          <TextInput
            label={`Name of formula ${at + 1}`}
            waitsForEnd
            value={heading}
            onChange={(text) => text.trim() && text.trim() !== heading && rename(at, free(text.trim()))}
          />
          <FormulaInput
            label={`Formula for ${heading}`}
            placeholder="ROUND([Price] * 1.2, 2)"
            value={formula}
            columns={columnsBefore(at)}
            problem={problemIn(`computed.${heading}`)}
            onChange={(text) => store(replacedAt(entries, at, [heading, text]), `formula ${heading}`)}
          />
          <RemoveButton label={`Remove ${heading}`} onClick={() => removeComputed(heading)} />
        </div>
      ))}
      {filter !== undefined && (
        <div class="formula-row">
          <strong>Keep the rows where</strong>
          <FormulaInput
            label="Keep the rows where"
            placeholder={'[Status] = "open"'}
            value={filter}
            columns={columnsBefore(entries.length)}
            problem={problemIn("filter")}
            onChange={(text) => change({ filter: text }, "filter")}
          />
          <RemoveButton label="Remove the filter" onClick={() => change({ filter: undefined })} />
        </div>
      )}
      {filterableTypes.value.length > 1 && (
        <div class="form-row">
          <SelectField<string | null>
            id="filtered-type"
            label="The filter is for"
            value={typeOfFilter.value?.value ?? null}
            choices={[
              ...filterableTypes.value.map((type) => [type.value, `${nameOf(type)} rows`] as const),
              [null, "All rows"],
            ]}
            onChange={(filteredType) => choose({ filteredType })}
          />
        </div>
      )}
    </Card>
  );
}
