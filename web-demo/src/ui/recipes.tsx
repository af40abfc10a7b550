// A recipe in the user's words: which one, its details, and its columns beside theirs.
import type { VNode } from "preact";
import type { Recipe, RecipeField } from "rowtree";
import { sameName } from "../job/formulas.js";
import { fields, headingOf, matchColumn } from "../state/fields.js";
import { csvInspection, xmlTree } from "../state/inspections.js";
import { setLink } from "../state/links.js";
import { constants, options, wantedParams } from "../state/options.js";
import { otherFields } from "../state/other-tables.js";
import { chooseRecipe, downloadBlankSheet, recipe, recipeFor, recipeForPdfs, recipes } from "../state/recipes.js";
import { change, choose, fittingTargets, hasOldParams, settings, shown } from "../state/session.js";
import { capitalized, listed } from "../words.js";
import { anchor } from "./options/anchors.js";
import { Field, Select, TextInput } from "./parts/inputs.js";
import { Banner, Card, Fold } from "./parts/layout.js";

function BlankSheet({ of }: { of: Recipe }): VNode {
  return (
    <button class="button small" onClick={() => void downloadBlankSheet(of)}>
      Download a blank sheet
    </button>
  );
}

function RecipeChoice({ label, among }: { label: string; among: Recipe[] }): VNode {
  return (
    <Field id={anchor("recipe")} label={label}>
      <Select
        id={anchor("recipe")}
        value={recipe.value?.name}
        choices={[[undefined, "Choose…"], ...among.map(({ name, title }) => [name, title] as const)]}
        onChange={(next) => chooseRecipe(among.find(({ name }) => name === next))}
      />
    </Field>
  );
}

/** On the first screen. */
export function Tasks(): VNode {
  const chosen = recipe.value;
  const needed = chosen?.columns.filter(({ required }) => required).map(({ name }) => name) ?? [];
  return (
    <div class="tasks">
      <RecipeChoice label="Or start from a task" among={recipes.value} />
      {chosen && (
        <p role="status">
          {chosen.direction === "toXml" ? (
            <>
              Now choose your Excel or CSV list. It needs columns for {listed(needed, 12)}, under any names.{" "}
              <BlankSheet of={chosen} />
            </>
          ) : (
            "Now choose the files, or their zip or folder."
          )}
        </p>
      )}
    </div>
  );
}

function Match({ column: { name, description, required }, id }: { column: RecipeField; id: string }): VNode {
  const index = fields.value.findIndex((field) => sameName(field.name, name) && field.import !== false);
  const isComputed = Object.keys(options.value.computed ?? {}).some((each) => sameName(each, name));
  const own = csvInspection.value.value?.columns.find((each) => sameName(each.name, name));
  const other = otherFields.value.find((each) => sameName(each.name, name));
  const example = (index >= 0 ? own : other)?.example;
  // The columns of further tables come after those of the first.
  const all = [...fields.value.keys(), ...otherFields.value];
  const chosen = all.indexOf(index >= 0 ? index : other!);
  return (
    <Field id={id} label={name}>
      <Select
        id={id}
        label={`Column for ${name}`}
        value={chosen < 0 ? undefined : chosen}
        choices={[
          [undefined, isComputed ? "From your formula" : required ? "Choose a column…" : "None"],
          ...fields.value.flatMap((field, at) => (field.import === false ? [] : [[at, headingOf(field)] as const])),
          ...otherFields.value.map((each) => [all.indexOf(each), `${each.heading} (in ${each.table})`] as const),
        ]}
        onChange={(at) => matchColumn(name, at === undefined ? undefined : all[at])}
      />
      <p class="hint">{example ? `First value: ${example.slice(0, 60)}` : description}</p>
    </Field>
  );
}

export function RecipeForm(): VNode {
  const chosen = recipe.value;
  const optional = chosen?.columns.filter(({ required }) => !required) ?? [];
  const present = [...fields.value.filter((field) => field.import !== false), ...otherFields.value];
  const used = optional.filter(({ name }) => present.some((each) => sameName(each.name, name)));
  const matches = (isRequired: boolean) =>
    chosen?.columns.map(
      (column, at) =>
        Boolean(column.required) === isRequired && <Match key={column.name} column={column} id={`match-${at}`} />,
    );
  return (
    <Card title="Format" tools={chosen && <BlankSheet of={chosen} />}>
      <div class="form-row wide">
        <RecipeChoice label="What to make" among={recipes.value.filter(({ direction }) => direction === "toXml")} />
      </div>
      {chosen && (
        <div id={anchor("requiredColumns")} class="form-row" role="group" aria-label="Your columns" tabIndex={-1}>
          <h3>Which of your columns holds what?</h3>
          {matches(true)}
        </div>
      )}
      {optional.length > 0 && (
        <Fold title="Optional columns" note={`${used.length} of ${optional.length} matched`} opens={used.length > 0}>
          <div class="form-row">{matches(false)}</div>
        </Fold>
      )}
    </Card>
  );
}

/** "creditorId" gives "Creditor ID". */
function labelOf(name: string): string {
  const words = name.replace(/([a-z])([A-Z])/g, (_, last: string, first: string) => `${last} ${first.toLowerCase()}`);
  return capitalized(words.replace(/\b(iban|bic|vat|id)\b/g, (word) => word.toUpperCase()));
}

export function Params(): VNode | null {
  const oldConstants = hasOldParams.value ? constants.value : [];
  if (wantedParams.value.length + oldConstants.length === 0) return null;
  const { params = {} } = settings.value;
  const optional = wantedParams.value.filter(({ required }) => !required);
  const boxes = (isRequired: boolean) =>
    wantedParams.value.map(
      ({ name, description, example, required }, at) =>
        Boolean(required) === isRequired && (
          <Field key={name} id={`param-${at}`} label={labelOf(name)}>
            <TextInput
              id={`param-${at}`}
              aria-describedby={`param-${at}-hint`}
              value={String(params[name] ?? "")}
              onChange={(text) => change({ params: { ...params, [name]: text } }, `param ${name}`)}
            />
            <p id={`param-${at}-hint`} class="hint">
              {description && `${description}. For example: ${example}`}
            </p>
          </Field>
        ),
    );
  const confirm = (
    <button class="button small primary" onClick={() => choose({ hasOldParams: false })}>
      These are right for this file
    </button>
  );
  return (
    <Card
      id={anchor("params")}
      title="Details"
      note={hasOldParams.value && "These were entered for another file. Check each, above all ids and dates."}
      tools={hasOldParams.value && confirm}
    >
      <div class="form-row">
        {boxes(true)}
        {oldConstants.map(({ path, value }, at) => (
          <Field key={path} id={`constant-${at}`} label={path}>
            <TextInput id={`constant-${at}`} value={value} onChange={(text) => setLink(path, { value: text }, true)} />
          </Field>
        ))}
      </div>
      {optional.length > 0 && (
        <Fold
          title="Optional details"
          note={listed(optional.map(({ name }) => labelOf(name)))}
          opens={optional.some(({ name }) => params[name])}
        >
          <div class="form-row">{boxes(false)}</div>
        </Fold>
      )}
    </Card>
  );
}

/** For a document whose namespace a recipe knows. */
export function RecipeOffer(): VNode | null {
  const isPdf = shown.value?.start.isPdf;
  const fitting = isPdf ? recipeForPdfs(recipes.value) : recipeFor(recipes.value, xmlTree.value.value?.root.namespace);
  const offered = recipe.value ?? fitting;
  if (!offered) return null;
  return (
    <Banner tone="info">
      <h2>{recipe.value ? "Read with ready-made columns" : "This is a format with ready-made columns"}</h2>
      <p>{offered.title}.</p>
      {!(recipe.value && fittingTargets.value) && (
        <button
          id={anchor("recipe")}
          class="button small"
          onClick={() => chooseRecipe(recipe.value ? undefined : offered)}
        >
          {recipe.value ? "Choose the columns myself" : "Use the ready-made columns"}
        </button>
      )}
    </Banner>
  );
}
