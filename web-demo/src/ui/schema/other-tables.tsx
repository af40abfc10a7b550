// Further tables, and how their rows find those of the first.
import type { VNode } from "preact";
import { useId } from "preact/hooks";
import { MAPPING_SHEET } from "../../files/related-tables.js";
import { stem } from "../../job/job.js";
import { MAIN, type NamedTable, patched } from "../../job/settings.js";
import { answerFor, factsOfTable, placeOfTable } from "../../state/answers.js";
import { otherTables, pairsOf, withTable } from "../../state/other-tables.js";
import { fields } from "../../state/fields.js";
import { oldTables } from "../../state/job.js";
import { allElements, repeatingElements } from "../../state/links.js";
import { sheets, shownSheet } from "../../state/previews.js";
import {
  allSettings,
  attach,
  carriedOver,
  change,
  choose,
  facts,
  settings,
  shown,
  target,
  withSettings,
} from "../../state/session.js";
import { sentence } from "../../words.js";
import { anchor } from "../options/anchors.js";
import { ENCODINGS } from "../options/labels.js";
import { Icon } from "../parts/icon.js";
import { type Choice, choicesOf, FileButton, pathChoices, SelectField } from "../parts/inputs.js";
import { Card, useFirst } from "../parts/layout.js";

function Table({ name, table }: { name: string; table: NamedTable }): VNode {
  const id = useId();
  const { source, parent, rowElement } = table;
  const { file } = placeOfTable(name, shown.value?.file);
  const { encoding = table.encoding } = factsOfTable(name, shown.value?.file);
  const { value: found, problem } = otherTables.value.value?.get(name) ?? {};
  const ownSheets = (source !== undefined && found?.sheets) || [];
  const chooseSheet = (sheet: string | undefined): void => {
    // What was said of the last sheet does not hold for this one.
    choose({
      facts: new Map(facts.value).set(file!, {}),
      ...withSettings({ ...allSettings.value, ...withTable(name, patched(table, { sheet })) }),
    });
  };
  const [[own, parents] = ["", ""], ...others] = pairsOf(table);
  const store = (changes: Partial<NamedTable>): void => change(withTable(name, patched(table, changes)));
  const join = (pair: [string, string]): void => store({ on: Object.fromEntries([pair, ...others]) });
  const columns = (names: string[]): Choice<string>[] => [["", "Choose…"], ...choicesOf(names)];
  const elements = pathChoices(allElements.value.value ?? repeatingElements.value);
  return (
    <div class="form-row">
      <h3 class="tools">
        {name}
        <span class="note">{source ?? "A sheet of the workbook"}</span>
        <button
          class="icon-button"
          aria-label={`Remove the table ${name}`}
          onClick={() => change(withTable(name, undefined))}
        >
          <Icon name="close" />
        </button>
      </h3>
      {problem && <p class="hint">{sentence(problem.cause)}</p>}
      {source !== undefined && (
        <div class="tools">
          <FileButton
            class="button small wrapping"
            onFiles={([given]) =>
              attach([given!], withTable(name, patched(table, { source: given!.name, encoding: undefined })))
            }
          >
            {file ? "Replace" : "Choose"} {source}
          </FileButton>
          {file && oldTables.value.includes(file) && (
            <button
              class="button small primary wrapping"
              onClick={() => choose({ carriedOver: carriedOver.value.filter((each) => each !== file) })}
            >
              Keep the earlier {source}
            </button>
          )}
        </div>
      )}
      {source !== undefined && (encoding !== undefined || problem?.code === "SOURCE_ENCODING") && (
        <SelectField<string | undefined>
          id={`${id}-encoding`}
          label={`Encoding of the table ${name}`}
          value={encoding}
          choices={[[undefined, "Choose…"], ...ENCODINGS]}
          onChange={(next) => answerFor(file!, { encoding: next })}
        />
      )}
      {ownSheets.length > 1 && (
        <SelectField
          id={`${id}-sheet`}
          label={`Sheet of the table ${name}`}
          value={found?.sheet}
          choices={choicesOf(ownSheets.map((each) => each.name))}
          onChange={chooseSheet}
        />
      )}
      {parent !== undefined && (
        <>
          <SelectField
            id={`${id}-own`}
            label={`Column of ${name}`}
            value={own}
            choices={columns(found?.columns.map((each) => each.name) ?? [])}
            onChange={(next) => join([next, parents])}
          />
          <SelectField
            id={`${id}-parent`}
            label={`Equals, in ${parent === MAIN ? "the first table" : parent}`}
            value={parents}
            choices={columns(parent === MAIN ? fields.value.map((each) => each.name) : [])}
            onChange={(next) => join([own, next])}
          />
        </>
      )}
      {target.value === "schema" && (
        <SelectField<NamedTable["rowElement"]>
          id={`${id}-element`}
          label={`Each row of ${name}`}
          value={rowElement}
          choices={[
            [undefined, "Adds its columns to the equal row"],
            ...elements.map(([path, label]) => [path, `Makes one ${label}`] as const),
          ]}
          onChange={(next) => store({ rowElement: next })}
        />
      )}
    </div>
  );
}

export function OtherTables(): VNode {
  const tables = settings.value.tables ?? {};
  const [first, more] = useFirst(Object.entries(tables), 6);
  const unused = (shownSheet.value === undefined ? [] : (sheets.value.value ?? [])).filter(
    ({ name, isHidden }) =>
      !isHidden && name !== shownSheet.value && name !== MAPPING_SHEET && !Object.hasOwn(tables, name),
  );
  const add = (file: File): void => {
    const name = stem(file.name).replaceAll(".", " ");
    attach([file], withTable(name === MAIN ? `${name} 2` : name, { source: file.name, parent: MAIN }));
  };
  const tools = (
    <>
      {unused.slice(0, 5).map(({ name }) => (
        <button class="button small" onClick={() => change(withTable(name, { parent: MAIN }))}>
          Add the sheet {name}
        </button>
      ))}
      <FileButton class="button small" onFiles={([file]) => add(file!)}>
        Add a table
      </FileButton>
    </>
  );
  return (
    <Card
      id={anchor("tables")}
      title="More tables"
      note="Such as the lines of orders, or customers to look up."
      tools={tools}
    >
      {first.map(([name, table]) => (
        <Table key={name} name={name} table={table} />
      ))}
      {more}
    </Card>
  );
}
