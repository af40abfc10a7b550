// What a check against a schema found.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Validation, ValidationError } from "rowtree";
import { downloadFaults, verdict } from "../../state/check.js";
import { missingStep, scanFraction } from "../../state/inspections.js";
import { files } from "../../state/session.js";
import { capitalized, counted, sentence } from "../../words.js";
import { fileOf, Message } from "../message.js";
import { Icon } from "../parts/icon.js";
import { Card, useFirst } from "../parts/layout.js";
import { Excerpt, NextStep, placeOf } from "../problems.js";

function Fault({ fault }: { fault: ValidationError }): VNode {
  const [isOpen, setOpen] = useState(false);
  const { line, column, path } = fault;
  const file = fileOf(fault);
  const namesFile = files.value.length > 1;
  const place = namesFile ? placeOf(fault, true) : capitalized(placeOf(fault, false));
  return (
    <li>
      {file && line ? (
        <button class="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {place}
        </button>
      ) : (
        <strong>{place}</strong>
      )}{" "}
      <code>{path}</code>
      <div>
        <Message problem={fault} />
      </div>
      {isOpen && <Excerpt file={file!} line={line!} column={column} />}
    </li>
  );
}

export function Faults(): VNode | null {
  const { value, isBusy } = verdict.value;
  const [first, more] = useFirst(value?.errors ?? [], 25);
  if (!value || isBusy || (value.valid && value.unchecked.length === 0)) return null;
  return (
    <Card title="Faults" note={first.length > 0 && "Click a place to see its line."}>
      {first.length > 0 && (
        <ul class="faults">
          {first.map((fault) => (
            <Fault fault={fault} />
          ))}
        </ul>
      )}
      {more}
      {value.unchecked.map((rule) => (
        <p class="card-note">Not checked: {sentence(rule)}</p>
      ))}
    </Card>
  );
}

function describe({ valid, errors, files: all, truncated, unchecked }: Validation): [string, string] {
  const subject = all.length > 1 ? `All ${counted(all.length, "file")} follow` : "The file follows";
  if (valid) return ["Valid", `${subject} the schema${unchecked.length > 0 ? ", as far as it could be checked" : ""}.`];
  const invalid = all.filter((file) => !file.valid).length;
  const facts = [
    all.length > 1 && `In ${invalid} of ${counted(all.length, "file")}.`,
    truncated && "There are more, which were not looked for.",
  ];
  return [`Not valid: ${counted(errors.length, "fault")}`, facts.filter(Boolean).join(" ")];
}

/** In place of the dock: a check runs by itself. */
export function Verdict(): VNode {
  const { value: latest, problem, isBusy } = verdict.value;
  const value = isBusy ? undefined : latest;
  const [title, note] = value ? describe(value) : [isBusy ? "Checking…" : "Not checked"];
  const tone = problem || value?.valid === false ? "error" : value?.unchecked.length ? "warning" : "";
  return (
    <section class="dock" aria-label="Result">
      <div>
        {(value ?? problem) && (
          <span class={`badge-icon ${tone}`} role="img" aria-label={tone ? "Needs a look" : "All is well"}>
            <Icon name={tone ? "alert" : "check"} />
          </span>
        )}
        <div class="status" role="status">
          <strong>{title}</strong>
          <p class="note">{missingStep.value ? <NextStep /> : note}</p>
        </div>
        {isBusy && <progress aria-label="Check" value={scanFraction.value ?? 0} />}
        {value?.valid === false && (
          <div class="tools">
            <button class="button large primary" onClick={() => void downloadFaults()}>
              <Icon name="download" />
              Download the faults
            </button>
          </div>
        )}
      </div>
    </section>
  );
}
