// What was given, and what was detected in it.
import { batch } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { canCombine } from "../job/job.js";
import type { Syntax } from "../job/settings.js";
import { chooseSheet } from "../state/answers.js";
import { inputBytes } from "../state/exporting.js";
import { receive, showFile } from "../state/intake.js";
import { shownOptions } from "../state/options.js";
import { detected, previewProblem, sheets, shownSheet } from "../state/previews.js";
import {
  canUndo,
  choose,
  combines,
  files,
  fittingTargets,
  format,
  readAs,
  setSyntax,
  shown,
  startOver,
  syntax,
  target,
  undo,
} from "../state/session.js";
import { counted, formatBytes } from "../words.js";
import { anchor, reveal } from "./options/anchors.js";
import { DELIMITERS } from "./options/labels.js";
import { Icon } from "./parts/icon.js";
import { type Choice, FileButton, Select, Switcher } from "./parts/inputs.js";

function Dialect(): VNode {
  const { encoding } = detected.value;
  // Detection sees only what comes before a bad byte.
  const isReadable = format.value === "csv" && previewProblem.value?.code !== "SOURCE_ENCODING";
  const delimiter = isReadable ? (detected.value.delimiter ?? shownOptions.value.delimiter) : undefined;
  const name = DELIMITERS.find(([value]) => value === delimiter)?.[1];
  return (
    <>
      {delimiter !== undefined && (
        <button class="chip" title="Change the separator" onClick={() => reveal("delimiter")}>
          {name ? `${name}-separated` : `Separated by ${delimiter}`}
        </button>
      )}
      {encoding !== undefined && (
        <button class="chip" title="Change the encoding" onClick={() => reveal("encoding")}>
          {encoding.toUpperCase()}
        </button>
      )}
    </>
  );
}

function Sheets(): VNode | null {
  const all = sheets.value.value ?? [];
  if (all.length === 0 || target.value === "roundTrip") return null;
  const choices: Choice<string | undefined>[] = [
    ...(shownSheet.value === undefined ? [[undefined, "Choose…"] as const] : []),
    ...all.map(({ name, isHidden }) => [name, isHidden ? `${name} (hidden)` : name] as const),
    ...(shownSheet.value === "all" ? [["all", "All sheets"] as const] : []),
  ];
  return (
    <label class="check">
      Sheet
      <Select
        id={anchor("sheet")}
        label="Sheet"
        value={shownSheet.value}
        choices={choices}
        onChange={(sheet) => sheet !== undefined && chooseSheet(shown.value!.file, shownSheet.value, sheet)}
      />
    </label>
  );
}

function chooseSyntax(next: Syntax): void {
  batch(() => {
    setSyntax(next);
    readAs.value = next === shown.value?.start.syntax ? undefined : next;
  });
}

export function FileBar(): VNode {
  const all = files.value;
  const title = useRef<HTMLHeadingElement>(null);
  // The button that had the focus went with the first screen.
  useEffect(() => {
    title.current?.focus();
    scrollTo(0, 0);
  }, []);
  return (
    <div class="file-bar">
      <span class="badge-icon">
        <Icon name="file" />
      </span>
      <div class="file-facts">
        <h1 ref={title} tabIndex={-1}>
          {all.length > 1 ? counted(all.length, "file") : all[0]?.name}
        </h1>
        <div class="tools">
          <span class="note">{formatBytes(inputBytes.value)}</span>
          {shown.value?.start.isPacked ? (
            <Sheets />
          ) : (
            !fittingTargets.value && (
              <>
                <span class="note" aria-hidden="true">
                  · read as
                </span>
                <Switcher<Syntax>
                  label="Read as"
                  value={syntax.value}
                  choices={[
                    ["csv", "CSV"],
                    ["xml", "XML"],
                    ["json", "JSON"],
                  ]}
                  onChange={chooseSyntax}
                />
                <Dialect />
              </>
            )
          )}
          {all.length > 1 && canCombine(target.value) && (
            <Switcher
              label="Several files give"
              value={combines.value}
              choices={[
                [false, "A file for each"],
                [true, "All in one"],
              ]}
              onChange={(next) => choose({ combines: next })}
            />
          )}
        </div>
      </div>
      <div class="tools">
        {all.length > 1 && (
          <label class="check">
            Preview
            <Select
              label="File to preview"
              value={Math.max(
                0,
                all.findIndex((file) => file === shown.value?.file),
              )}
              choices={all.map(({ name }, at) => [at, name])}
              onChange={(at) => void showFile(all[at]!)}
            />
          </label>
        )}
        <button class="button quiet" aria-label="Undo last change" disabled={!canUndo.value} onClick={undo}>
          Undo
        </button>
        <FileButton multiple onFiles={receive}>
          Change files
        </FileButton>
        <button class="button quiet" onClick={startOver}>
          Start over
        </button>
      </div>
    </div>
  );
}
