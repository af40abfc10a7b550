import type { VNode } from "preact";
import type { Documents } from "rowtree";
import { baseName } from "../../job/job.js";
import { linkState, schemaTop, shapeSource } from "../../state/mapping.js";
import { addSchemas, removeSchemas } from "../../state/intake.js";
import { addPath, allElements, chooseRoot, columnNames } from "../../state/links.js";
import { mainSchema } from "../../state/options.js";
import { attach, carriedOver, change, rules, schemas, settings, target } from "../../state/session.js";
import { counted, sentence } from "../../words.js";
import { anchor } from "../options/anchors.js";
import { choicesOf, Field, FileButton, pathChoices, SelectField, TextInput } from "../parts/inputs.js";
import { Icon } from "../parts/icon.js";
import { Card, Fold } from "../parts/layout.js";
import { Keys } from "./item-details.js";
import { Linker } from "./linker.js";
import { OtherTables } from "./other-tables.js";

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
      onChange={(next) => void chooseRoot({ root: next })}
    />
  );
}

function Grouping(): VNode {
  const { rowElement = null, rowElementChoices = [] } = linkState.value.value ?? {};
  const { documents = "all", rowElement: given } = settings.value;
  // A schema says what repeats. A sample may show one order, though the rows make many.
  const row = shapeSource.value === "schema" ? undefined : (given ?? rowElement);
  const steps = typeof row === "string" ? row.split("/").slice(0, -1) : [];
  const groups = steps.map((_, at) => steps.slice(0, at + 1).join("/"));
  const inferred = rowElement === null ? undefined : `Automatic: ${String(rowElement)}`;
  const automatic =
    given === undefined ? (inferred ?? (rowElementChoices.length > 1 ? "Choose…" : "Automatic")) : "Automatic";
  return (
    <>
      <SelectField<string | string[] | undefined>
        id={anchor("rowElement")}
        label="Row element"
        value={given}
        choices={[[undefined, automatic], ...pathChoices(allElements.value.value ?? rowElementChoices)]}
        onChange={(next) => change({ rowElement: next })}
      />
      {groups.map((path) => (
        <Keys key={path} path={path} label={`One ${baseName(path)} for each`} unset="Automatic" />
      ))}
      {target.value === "schema" && (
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
      )}
    </>
  );
}

function SchemaFiles({ all }: { all: File[] }): VNode {
  return (
    <Fold title="The schema's files">
      <ul class="link-list">
        {all.map((file) => (
          <li key={file.name}>
            <code>{file.name}</code>
            <button class="icon-button" aria-label={`Remove ${file.name}`} onClick={() => removeSchemas([file])}>
              <Icon name="close" />
            </button>
          </li>
        ))}
      </ul>
    </Fold>
  );
}

/** From a sample, or from paths that the user types. */
function OwnShape(): VNode {
  const { sample, root = "" } = settings.value;
  const top = schemaTop.value.value;
  const leave = (
    <button class="button small quiet" onClick={() => change({ sample: undefined, root: undefined })}>
      Use a schema or {sample === undefined ? "a" : "another"} sample
    </button>
  );
  return (
    <>
      <Card
        id={anchor("schemas")}
        title="Shape"
        note={sample ? `As in ${sample}` : "From your own paths"}
        tools={leave}
      >
        <div class="form-row">
          {sample === undefined && (
            <>
              <Field id={anchor("root")} label="Root element">
                <TextInput
                  id={anchor("root")}
                  waitsForEnd
                  value={root}
                  onChange={(text) => change({ root: text.trim() || root })}
                />
              </Field>
              <Field id="new-path" label="Add an item by its path">
                <TextInput
                  id="new-path"
                  waitsForEnd
                  placeholder="order/customer or order/@id"
                  value=""
                  onChange={addPath}
                />
              </Field>
            </>
          )}
          <Grouping />
        </div>
      </Card>
      {target.value === "schema" && <OtherTables />}
      {top && <Linker top={top} />}
    </>
  );
}

export function SchemaEditor(): VNode {
  if (shapeSource.value === "sample" || shapeSource.value === "paths") return <OwnShape />;
  const isMapping = target.value !== "check";
  const names = schemas.value.map(({ name }) => name);
  const all = isMapping ? schemas.value : [...schemas.value, ...rules.value];
  const isOld = !isMapping && all.some((file) => carriedOver.value.includes(file));
  const chooser = (look: string, text: string): VNode => (
    <FileButton
      id={anchor("schemas")}
      class={look}
      accept={isMapping ? ".xsd,.xml" : ".xsd,.xml,.sch"}
      multiple
      onFiles={(added) => addSchemas(added)}
    >
      {text}
    </FileButton>
  );
  if (all.length === 0) {
    return (
      <Card title="Schema">
        <div class="invitation">
          <p>
            Choose or drop the XSD file that the XML must follow, with any files that it includes or imports.
            {!isMapping && " Business rules in Schematron (.sch) can be checked with it, or alone."}
          </p>
          {chooser("button primary", "Choose schema files")}
          {isMapping && (
            <p>
              No XSD at hand?{" "}
              <FileButton
                class="link"
                accept=".xml"
                onFiles={([file]) => attach([file!], { sample: file!.name, root: undefined, mainSchema: undefined })}
              >
                Follow a sample document
              </FileButton>{" "}
              or{" "}
              <button
                class="link"
                onClick={() => change({ root: "Document", sample: undefined, mainSchema: undefined })}
              >
                type the elements yourself
              </button>
              .
            </p>
          )}
        </div>
      </Card>
    );
  }
  const top = schemaTop.value.value;
  const tools = (
    <>
      {chooser(
        "button small",
        isOld ? "Choose other schema files" : isMapping ? "Add schema files" : "Add schema or rule files",
      )}
      <button class="button small quiet" onClick={() => removeSchemas(all)}>
        Remove schema
      </button>
    </>
  );
  return (
    <>
      <Card title="Schema" note={all.length > 1 ? counted(all.length, "file") : all[0]!.name} tools={tools}>
        {(isMapping || names.length > 1) && (
          <div class="form-row">
            {names.length > 1 && (
              <SelectField
                id={anchor("mainSchema")}
                label="Main schema"
                value={mainSchema.value ?? names[0]}
                choices={choicesOf(names)}
                onChange={(main) => void chooseRoot({ mainSchema: main, root: undefined })}
              />
            )}
            {isMapping && <RootChoice />}
            {top?.item && <Grouping />}
          </div>
        )}
        {top?.warnings.slice(0, 5).map((warning) => (
          <p class="card-note">{sentence(warning)}</p>
        ))}
        {all.length > 1 && <SchemaFiles all={all} />}
      </Card>
      {top?.item && target.value === "schema" && <OtherTables />}
      {top?.item && <Linker top={top} />}
    </>
  );
}
