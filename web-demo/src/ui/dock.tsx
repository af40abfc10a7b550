// The bar at the foot of the window: the button, then the progress, then the summary.
import type { ComponentChildren, VNode } from "preact";
import { outputName, writesManyDocuments } from "../job/job.js";
import {
  cancelExport,
  downloadResult,
  type Exporting,
  exporting,
  inputBytes,
  isRunning,
  memoryNeeded,
  startExport,
} from "../state/exporting.js";
import { job, missingStep, xmlTree } from "../state/inspections.js";
import { previewProblem } from "../state/previews.js";
import { files, format, shown } from "../state/session.js";
import { counted, formatBytes, formatDuration } from "../words.js";
import { reveal } from "./options/anchors.js";
import { Icon } from "./parts/icon.js";
import { Fold } from "./parts/layout.js";
import { NextStep, PROBLEM, ProblemList } from "./problems.js";

type State<Status> = Extract<Exporting, { status: Status }>;

function Status({ title, children }: { title: ComponentChildren; children?: ComponentChildren }): VNode {
  return (
    <>
      <strong>{title}</strong>
      <p class="note">{children}</p>
    </>
  );
}

function Progress({ fraction, rows, seconds }: State<"running">): VNode {
  // Any sooner, an estimate would be a wild guess.
  const isSteady = seconds > 0.3 && fraction > 0;
  const facts = [
    counted(rows, "row"),
    isSteady && `${formatBytes((fraction * inputBytes.value) / seconds)}/s`,
    isSteady && `about ${formatDuration((seconds * (1 - fraction)) / fraction)} left`,
  ];
  return (
    <>
      {/* The rest of the page, with its heading, is inert meanwhile. */}
      <h1>Converting… {Math.floor(fraction * 100)}%</h1>
      <p class="note">{facts.filter(Boolean).join(" · ")}</p>
      <progress aria-label="Conversion" value={fraction} />
    </>
  );
}

function Done({ summary, name, seconds, isRelayed }: State<"done">): VNode {
  const { rowsRead, rowsRejected, documents, bytesWritten, failures } = summary;
  const facts = [
    `${counted(rowsRead, format.value === "csv" ? "row" : "record")} read`,
    rowsRejected > 0 && `${counted(rowsRejected, "row")} rejected`,
    documents > 0 && `${counted(documents, writesManyDocuments(job.value) ? "document" : "file")} written`,
    failures.length > 0 && `${counted(failures.length, "file")} failed`,
    formatBytes(bytesWritten),
    seconds < 1 ? "under a second" : formatDuration(seconds),
  ];
  return <Status title={`${isRelayed ? "Saved" : "Downloaded"} ${name}`}>{facts.filter(Boolean).join(" · ")}</Status>;
}

function ShowProblem(): VNode {
  return (
    <button class="link" onClick={() => reveal(PROBLEM)}>
      Show the cause
    </button>
  );
}

function Waiting(): VNode {
  const { status } = exporting.value;
  if (status === "failed")
    return (
      <Status title="The conversion stopped">
        Nothing was saved. <ShowProblem />
      </Status>
    );
  if (status === "cancelled") return <Status title="Cancelled">Nothing was saved.</Status>;
  const name = outputName(job.value, files.value);
  if (memoryNeeded.value) {
    return (
      <Status title={name}>
        Here the result must be held in memory, and may need {formatBytes(memoryNeeded.value)}. Close other tabs first,
        or use the command.
      </Status>
    );
  }
  if (status === "noPlace")
    return <Status title="No place was chosen">Choose one, or let the browser download it.</Status>;
  if (previewProblem.value)
    return (
      <Status title={name}>
        The preview met a problem. <ShowProblem />
      </Status>
    );
  const ready = files.value.length > 1 ? `From all ${counted(files.value.length, "file")}` : "From the whole file";
  return <Status title={name}>{missingStep.value ? <NextStep /> : ready}</Status>;
}

function Findings({ summary: { failures, warnings, warningsOmitted } }: State<"done">): VNode {
  return (
    <div class="findings">
      {failures.length > 0 && <ProblemList problems={failures} />}
      {warnings.length > 0 && (
        <Fold title={counted(warnings.length + warningsOmitted, "warning")}>
          <ProblemList problems={warnings} omitted={warningsOmitted} />
        </Fold>
      )}
    </div>
  );
}

function Actions(): VNode {
  const state = exporting.value;
  const rejects = state.status === "done" && !state.isExpired ? state.rejects : undefined;
  // The record that an XML file is converted by comes from its inspection.
  const isReady = shown.value && !missingStep.value && (!xmlTree.value.isBusy || xmlTree.value.value);
  const act = (event: MouseEvent): void => {
    // A double click would start the conversion and cancel it.
    if (event.detail > 1) return;
    if (isRunning.value) cancelExport();
    else void startExport();
  };
  return (
    <div class="tools">
      {rejects && (
        <button class="button" onClick={() => downloadResult(rejects, "rejected-rows.csv")}>
          Download rejected rows
        </button>
      )}
      {state.status === "noPlace" && (
        <button class="button" onClick={() => void startExport({ asksForPlace: false })}>
          Download instead
        </button>
      )}
      {/* One button throughout, so that it keeps the keyboard's focus. */}
      <button
        key="main"
        class={`button large ${isRunning.value || state.status === "done" ? "" : "primary"}`}
        disabled={!isRunning.value && !isReady}
        onClick={act}
      >
        {!isRunning.value && <Icon name="download" />}
        {isRunning.value ? "Cancel" : state.status === "done" ? "Convert again" : "Convert and download"}
      </button>
    </div>
  );
}

export function Dock(): VNode {
  const state = exporting.value;
  const isDone = state.status === "done";
  const hasLosses = isDone && state.summary.failures.length + state.summary.rowsRejected > 0;
  const tone =
    state.status === "failed" || (state.status === "idle" && previewProblem.value)
      ? "error"
      : hasLosses || (!isDone && memoryNeeded.value)
        ? "warning"
        : undefined;
  return (
    <section class="dock" aria-label="Result">
      <div>
        {(tone ?? isDone) && (
          <span class={`badge-icon ${tone ?? ""}`}>
            <Icon name={tone ? "alert" : "check"} />
          </span>
        )}
        <div class="status">
          {state.status === "running" && <Progress {...state} />}
          {/* Progress changes too often to be read aloud. */}
          <div role="status">{isDone ? <Done {...state} /> : state.status !== "running" && <Waiting />}</div>
        </div>
        <Actions />
        {isDone && <Findings {...state} />}
      </div>
    </section>
  );
}
