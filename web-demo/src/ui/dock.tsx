// The bar at the foot of the window: the button, then the progress, then the summary.
import type { ComponentChildren, VNode } from "preact";
import type { Summary } from "../export/summary.js";
import type { Problem } from "../job/problem.js";
import { baseName, outputName, plainOptions, writesManyDocuments } from "../job/job.js";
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
import { isGuessingRecord, needsRecord, recordPath } from "../state/inspections.js";
import { job, missingStep } from "../state/job.js";
import { previewProblem } from "../state/previews.js";
import { leftOutside } from "../state/record.js";
import { files, format, settings, shown } from "../state/session.js";
import { counted, formatBytes, formatDuration, listed } from "../words.js";
import { anchor, reveal } from "./options/anchors.js";
import { Icon } from "./parts/icon.js";
import { Fold } from "./parts/layout.js";
import { NextStep, PROBLEM, ProblemList } from "./problems.js";
import { questionFor } from "./questions.js";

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
    // A first pass, which finds the columns or the totals, counts none.
    rows > 0 ? counted(rows, "row") : "Looking through the file first",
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

/** `taken` is what the package guessed from the whole file, which may not be what it guessed from the first part. */
function describeRecord(taken = recordPath.value): string {
  const names = taken === recordPath.value ? leftOutside.value : [];
  const record = `${settings.value.nodePath ? "Record" : "Guessed record"}: ${baseName(taken)}`;
  return names.length > 0 ? `${record}, which leaves out ${listed(names)}` : record;
}

function Done({ summary, name, seconds, output }: State<"done">): VNode {
  const {
    rowsRead,
    rowsWritten,
    rowsRejected,
    rowsLeftOut,
    rowsSkipped,
    losses,
    tables,
    documents,
    bytesWritten,
    failures,
  } = summary;
  const facts = [
    rowsWritten === 0 && "It holds no data",
    `${counted(rowsRead, format.value === "csv" ? "row" : "record")} read`,
    rowsWritten > 0 && `${counted(rowsWritten, "row")} written`,
    needsRecord.value && describeRecord(summary.record),
    tables && counted(tables.length, "table"),
    rowsLeftOut > 0 &&
      `${counted(rowsLeftOut, "row")} left out by ${settings.value.filter ? "your filter" : "a condition"}`,
    rowsSkipped > 0 && `${counted(rowsSkipped, "row")} skipped as no data`,
    losses > 0 && `${counted(losses, "doubt")} that you accepted`,
    rowsRejected > 0 && `${counted(rowsRejected, "row")} rejected`,
    documents > 0 && `${counted(documents, writesManyDocuments(job.value) ? "document" : "file")} written`,
    failures.length > 0 && `${counted(failures.length, "file")} failed`,
    formatBytes(bytesWritten),
    seconds < 1 ? "under a second" : formatDuration(seconds),
    summary.mapping && plainOptions(job.value).includeMapping && "Edit it and drop it here to get XML again",
  ];
  return <Status title={`${output ? "Downloaded" : "Saved"} ${name}`}>{facts.filter(Boolean).join(" · ")}</Status>;
}

function ShowProblem({ code }: Problem): VNode {
  return (
    <button class="link" onClick={() => reveal(document.getElementById(anchor(PROBLEM)) ? PROBLEM : "computed")}>
      {questionFor(code) ? "Answer" : "Show the cause"}
    </button>
  );
}

function Waiting(): VNode {
  const state = exporting.value;
  const { status } = state;
  if (status === "failed")
    return (
      <Status title="The conversion stopped">
        Nothing was saved. <ShowProblem {...state.problem} />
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
        {questionFor(previewProblem.value.code) ?? "The preview met a problem."}{" "}
        <ShowProblem {...previewProblem.value} />
      </Status>
    );
  const ready = files.value.length > 1 ? `From all ${counted(files.value.length, "file")}` : "From the whole file";
  return (
    <Status title={name}>
      {missingStep.value ? (
        <NextStep />
      ) : (
        [ready, needsRecord.value && recordPath.value && describeRecord()].filter(Boolean).join(" · ")
      )}
    </Status>
  );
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
  const isReady = shown.value && !missingStep.value && !isGuessingRecord.value;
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

function needsALook({ failures, warnings, rowsRejected, rowsWritten }: Summary): boolean {
  return failures.length + warnings.length + rowsRejected > 0 || rowsWritten === 0;
}

export function Dock(): VNode {
  const state = exporting.value;
  const isDone = state.status === "done";
  const isDoubtful = isDone && needsALook(state.summary);
  const problem = state.status === "failed" ? state.problem : state.status === "idle" && previewProblem.value;
  const warning = isDoubtful || (!isDone && memoryNeeded.value) ? "warning" : undefined;
  const tone = problem ? (questionFor(problem.code) ? "question" : "error") : warning;
  return (
    <section class="dock" aria-label="Result">
      <div>
        {(tone ?? isDone) && (
          <span class={`badge-icon ${tone ?? ""}`} role="img" aria-label={tone ? "Needs a look" : "All is well"}>
            <Icon name={tone === "question" ? tone : tone ? "alert" : "check"} />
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
