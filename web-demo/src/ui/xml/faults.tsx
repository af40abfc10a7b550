// What a check against a schema found.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Validation, ValidationError } from "rowtree";
import { downloadFaults, verdict } from "../../state/check.js";
import { scanFraction } from "../../state/inspections.js";
import { missingStep } from "../../state/job.js";
import { mainSchema } from "../../state/options.js";
import { fileOf } from "../../state/remedies.js";
import { carriedOver, files, schemas } from "../../state/session.js";
import { capitalized, counted, sentence } from "../../words.js";
import { Message } from "../message.js";
import { Icon } from "../parts/icon.js";
import { Card, useFirst } from "../parts/layout.js";
import { Excerpt, NextStep, placeOf } from "../problems.js";

function Fault({ fault }: { fault: ValidationError }): VNode {
  const [isOpen, setOpen] = useState(false);
  const { line, column, path, rule, cause } = fault;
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
        {rule !== undefined && !cause.includes(rule) && `[${rule}] `}
        <Message problem={fault} />
      </div>
      {isOpen && <Excerpt file={file!} line={line!} column={column} />}
    </li>
  );
}

function FaultList({ faults }: { faults: ValidationError[] }): VNode {
  const [first, more] = useFirst(faults, 25);
  return (
    <>
      <ul class="faults">
        {first.map((fault) => (
          <Fault fault={fault} />
        ))}
      </ul>
      {more}
    </>
  );
}

export function Faults(): VNode | null {
  const { value, isBusy } = verdict.value;
  if (!value || isBusy) return null;
  const { errors, unchecked } = value;
  // `unchecked` says the same as these.
  const warnings = value.warnings.filter(({ code }) => code !== "RULES_NOT_APPLIED");
  return (
    <>
      {errors.length + unchecked.length > 0 && (
        <Card title="Faults" note={errors.length > 0 && "Click a place to see its line."}>
          {errors.length > 0 && <FaultList faults={errors} />}
          {unchecked.map((rule) => (
            <p class="card-note">Not checked: {sentence(rule)}</p>
          ))}
        </Card>
      )}
      {warnings.length > 0 && (
        <Card title="Warnings" note="They leave a file valid.">
          <FaultList faults={warnings} />
        </Card>
      )}
    </>
  );
}

function describe({ valid, complete, checked, errors, files: all, truncated }: Validation): [string, string] {
  const schema = `the schema ${mainSchema.value}`;
  const standard = checked.map((kind) => (kind === "xsd" ? schema : "the rules")).join(" and ");
  if (valid) {
    const subject = all.length > 1 ? `All ${counted(all.length, "file")} follow` : "The file follows";
    const verdictText = `${subject} ${standard}${complete ? "" : ", as far as it could be checked"}.`;
    const rest = checked.includes("rules") ? "" : " No business rules were checked.";
    return [complete ? "Valid" : "Not fully checked", verdictText + rest];
  }
  const isOld = schemas.value.some((file) => carriedOver.value.includes(file));
  if (isOld && errors.every(({ code }) => code === "INVALID_ROOT"))
    return ["Not checked", `${capitalized(schema)} is for another kind of document. Choose the schema of this one.`];
  const invalid = all.filter((file) => !file.valid).length;
  const facts = [
    `By ${standard}.`,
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
  const tone =
    problem || value?.valid === false
      ? "error"
      : value && (!value.complete || value.warnings.length > 0)
        ? "warning"
        : "";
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
