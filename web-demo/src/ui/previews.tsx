import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { textOf } from "../files/start.js";
import { writesManyDocuments } from "../job/job.js";
import { isMapping, optionsFor, TARGETS } from "../job/settings.js";
import { headingOf } from "../state/fields.js";
import { csvInspection, PREVIEW_ROWS } from "../state/inspections.js";
import { job, missingStep } from "../state/job.js";
import { shownEncoding, shownOptions } from "../state/options.js";
import { chooseHeadingLine } from "../state/remedies.js";
import { inputGrid, outputPreview, type Preview, previewProblem, sheetProblem, shownSheet } from "../state/previews.js";
import { shown, syntax as inputSyntax, target } from "../state/session.js";
import { Code, type Syntax } from "./parts/code.js";
import { Grid } from "./parts/grid.js";
import { Switcher } from "./parts/inputs.js";
import { Card } from "./parts/layout.js";
import { NextStep } from "./problems.js";
import { Relations } from "./xml/relations.js";

const SYNTAXES: Record<string, Syntax> = { ".xml": "xml", ".json": "json", ".jsonl": "json" };

function useView(label: string): [isTable: boolean, VNode] {
  const [isTable, setTable] = useState(true);
  return [
    isTable,
    <Switcher
      label={label}
      value={isTable}
      choices={[
        [true, "Table"],
        [false, "Text"],
      ]}
      onChange={setTable}
    />,
  ];
}

/** The row that the fields took their headings from, or -1. */
function headingRowIn(rows: string[][], lines: number[]): number {
  const { headingLine = target.value === "roundTrip" ? 1 : undefined } = shownOptions.value;
  if (typeof headingLine === "number") return lines.indexOf(headingLine);
  const fields = csvInspection.value.value?.definition.fields ?? [];
  const matches = rows.map(
    (row) => fields.filter((field) => row[field.position! - 1]?.trim() === headingOf(field)).length,
  );
  const most = Math.max(1, ...matches);
  return matches.indexOf(most);
}

function Input(): VNode {
  const [isTable, switcher] = useView("Show the input as");
  const start = shown.value?.start;
  const encoding = shownEncoding.value;
  const text = useMemo(() => (start ? textOf(start, encoding) : ""), [start, encoding]);
  const { value: grid, isBusy } = inputGrid.value;
  const rows = grid && !grid.problem && grid.rows.length > 0 ? grid.rows : undefined;
  const isCut = start && (!start.isWhole || (rows?.length ?? 0) >= PREVIEW_ROWS);
  const picksHeader =
    target.value !== "cells" && shownSheet.value !== "all" && optionsFor(target.value).includes("headingLine");
  const instead = sheetProblem.value
    ? "Choose a sheet to see its rows."
    : start?.isPdf
      ? "An invoice is read from the XML that its PDF holds."
      : "This file holds no text to show.";
  return (
    <Card
      title="Input"
      class="preview"
      note={[isCut && "The first part", rows && picksHeader && "Click a line number to set the header"]
        .filter(Boolean)
        .join(" · ")}
      tools={rows && !start?.isPacked && switcher}
      isBusy={isBusy}
    >
      {(start?.isPacked && !rows && !isBusy) ||
      (previewProblem.value?.code === "SOURCE_FORMAT" && previewProblem.value.file === start?.file.name) ? (
        <p class="empty">{instead}</p>
      ) : rows && (isTable || start?.isPacked) ? (
        <Grid
          label="Input rows"
          rows={rows}
          lines={grid?.lines}
          headingRow={headingRowIn(rows, grid!.lines)}
          onHeadingLine={picksHeader ? chooseHeadingLine : undefined}
        />
      ) : (
        <Code label="Input text" text={isBusy && !grid ? "" : text} syntax={SYNTAXES[`.${inputSyntax.value}`]} />
      )}
    </Card>
  );
}

function extentOf({ isWhole }: Preview): string | false {
  const totals =
    (isMapping(target.value) || target.value === "recipe") && !shown.value?.start.isWhole
      ? "; totals cover the first rows only"
      : "";
  return writesManyDocuments(job.value) ? `The first document${totals}` : !isWhole && `The first part${totals}`;
}

function Output(): VNode {
  const [isTable, switcher] = useView("Show the output as");
  const { value: preview, isBusy } = outputPreview.value;
  const rows = preview?.rows?.length ? preview.rows : undefined;

  const body = (): VNode => {
    if (rows && (isTable || TARGETS[target.value].to === "xlsx"))
      return <Grid label="Output rows" rows={rows} headingRow={0} />;
    if (preview?.text) {
      const syntax = SYNTAXES[TARGETS[target.value].extension];
      return <Code label="Output text" text={preview.text} syntax={syntax} isCut={!preview.isWhole} />;
    }
    if (missingStep.value)
      return (
        <p class="empty">
          <NextStep />
        </p>
      );
    if (previewProblem.value) return <p class="empty">Resolve the message above to see the output.</p>;
    if (!preview || isBusy) return <p class="empty">Converting…</p>;
    return (
      <p class="empty">{shown.value?.start.isWhole ? "The output is empty." : "The first part gives no output."}</p>
    );
  };
  return (
    <Card
      title="Output"
      class="preview"
      note={preview?.text && extentOf(preview)}
      tools={rows && TARGETS[target.value].to === "csv" && switcher}
      isBusy={isBusy}
    >
      {body()}
    </Card>
  );
}

export function Previews(): VNode {
  return (
    <div class="previews">
      <Input />
      {target.value === "tables" ? <Relations /> : target.value !== "check" && <Output />}
    </div>
  );
}
