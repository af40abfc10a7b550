import type { VNode } from "preact";
import type { Documents } from "rowtree";
import { linkState, schemaTop } from "../../state/inspections.js";
import { addSchemas, removeSchemas } from "../../state/intake.js";
import { columnNames } from "../../state/links.js";
import { change, schemas, settings } from "../../state/session.js";
import { counted } from "../../words.js";
import { anchor } from "../options/anchors.js";
import { choicesOf, FileButton, SelectField } from "../parts/inputs.js";
import { Card } from "../parts/layout.js";
import { Reason } from "../problems.js";
import { Linker } from "./linker.js";

/** Paths start below the root, so none of them holds for another. */
const NO_MAPPING = { links: undefined, keys: undefined, when: undefined, rowElement: undefined };

function RootChoice(): VNode {
  const { roots = [], globalElements = [], root = null } = schemaTop.value.value ?? {};
  const names = [...new Set([...roots.map(({ name }) => name), ...globalElements])];
  const chosen = settings.value.root ?? root ?? undefined;
  return (
    <SelectField
      id={anchor("root")}
      label="Root element"
      value={chosen}
      choices={[...(root === null ? [[undefined, "Choose…"] as const] : []), ...choicesOf(names)]}
      onChange={(next) => change({ root: next, ...(root !== null && NO_MAPPING) })}
    />
  );
}

function Grouping(): VNode {
  const { rowElement = null, rowElementChoices = [] } = linkState.value.value ?? {};
  const { documents = "all", rowElement: given } = settings.value;
  const inferred = rowElement === null ? undefined : `Automatic: ${String(rowElement)}`;
  const automatic =
    given === undefined ? (inferred ?? (rowElementChoices.length > 1 ? "Choose…" : "Automatic")) : "Automatic";
  return (
    <>
      <SelectField<string | string[] | undefined>
        id={anchor("rowElement")}
        label="Row element"
        value={given}
        choices={[[undefined, automatic], ...choicesOf(rowElementChoices)]}
        onChange={(next) => change({ rowElement: next })}
      />
      <SelectField<Documents>
        id={anchor("documents")}
        label="Documents"
        value={documents}
        choices={[
          ["all", "One for the whole file"],
          ["row", "One for each row (zip)"],
          ...columnNames.value.map((by) => [{ by }, `One for each ${by} (zip)`] as const),
        ]}
        onChange={(next) => change({ documents: next === "all" ? undefined : next })}
      />
    </>
  );
}

export function SchemaEditor(): VNode {
  const names = schemas.value.map(({ name }) => name);
  const chooser = (look: string, text: string): VNode => (
    <FileButton id={anchor("schemas")} class={look} accept=".xsd,.xml" multiple onFiles={addSchemas}>
      {text}
    </FileButton>
  );
  if (names.length === 0) {
    return (
      <Card title="Schema">
        <div class="invitation">
          <p>Choose or drop the XSD file that the XML must follow, with any files that it includes or imports.</p>
          {chooser("button primary", "Choose schema files")}
        </div>
      </Card>
    );
  }
  const top = schemaTop.value.value;
  const tools = (
    <>
      {chooser("button small", "Add schema files")}
      <button class="button small quiet" onClick={removeSchemas}>
        Remove schema
      </button>
    </>
  );
  return (
    <>
      <Card title="Schema" note={names.length > 1 ? counted(names.length, "file") : names[0]} tools={tools}>
        <div class="form-row">
          {names.length > 1 && (
            <SelectField
              id={anchor("mainSchema")}
              label="Main schema"
              value={settings.value.mainSchema ?? names[0]}
              choices={choicesOf(names)}
              onChange={(mainSchema) => change({ mainSchema, root: undefined })}
            />
          )}
          <RootChoice />
          {top?.item && <Grouping />}
        </div>
        {top?.warnings.slice(0, 5).map((warning) => (
          <p class="card-note">
            <Reason text={warning} />
          </p>
        ))}
      </Card>
      {top?.item && <Linker top={top} />}
    </>
  );
}
