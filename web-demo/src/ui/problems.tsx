// Errors and warnings, each with a way to the option that mends it.
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { linesAround } from "../files/lines.js";
import type { Problem } from "../job/problem.js";
import { doubts } from "../state/doubts.js";
import { exporting } from "../state/exporting.js";
import { missingStep } from "../state/inspections.js";
import { outputPreview, previewProblem } from "../state/previews.js";
import { change, clearChoices, files, notice, schemas, settings, shown } from "../state/session.js";
import { capitalized, counted, formatNumber } from "../words.js";
import { anchor, places, reveal } from "./options/anchors.js";
import { Icon } from "./parts/icon.js";
import { Banner, useFirst } from "./parts/layout.js";
import { useLoaded } from "./parts/use-loaded.js";

/** A name in backticks becomes a button that leads to its control. */
export function Reason({ text }: { text: string }): VNode {
  const sentence = capitalized(text).replace("`quote` to null", "`quote` to None") + (/[.?]$/.test(text) ? "" : ".");
  const pieces = sentence.split(/`([\w.[\]]+)`/).map((piece, at) => {
    if (at % 2 === 0) return piece;
    const [label, option] = places.value.get(/^\w*/.exec(piece)![0]) ?? [];
    if (option === undefined || files.value.length === 0) return <code>{piece}</code>;
    return (
      <button class="link" onClick={() => reveal(option)}>
        {label}
      </button>
    );
  });
  return <>{pieces}</>;
}

function placeOf({ file, line, column }: Problem, namesFile: boolean): string {
  const parts = [namesFile && file, line && `line ${formatNumber(line)}`, column && `column ${formatNumber(column)}`];
  return parts.filter(Boolean).join(", ");
}

export function ProblemList({ problems, omitted = 0 }: { problems: Problem[]; omitted?: number }): VNode {
  const [first, more] = useFirst(problems, 5);
  const namesFiles = files.value.length > 1;
  return (
    <>
      <ul class="problem-list">
        {first.map((problem) => {
          const place = placeOf({ ...problem, column: undefined }, namesFiles);
          return (
            <li>
              {place && <strong>{namesFiles ? place : capitalized(place)}: </strong>}
              <Reason text={problem.reason} />
            </li>
          );
        })}
        {!more && omitted > 0 && <li>And {formatNumber(omitted)} more.</li>}
      </ul>
      {more}
    </>
  );
}

function Excerpt({ file, line, column }: { file: File; line: number; column?: number }): VNode | null {
  const encoding = schemas.value.includes(file) ? undefined : settings.value.encoding;
  const load = (signal: AbortSignal): ReturnType<typeof linesAround> =>
    linesAround(file, { line, column }, { encoding, signal });
  const { value: lines, isBusy } = useLoaded(load, [file, line, column, encoding]);
  if (!lines?.some(({ number }) => number === line)) return isBusy ? <p class="hint">Finding the line…</p> : null;
  return (
    <div class="excerpt" role="group" aria-label="The lines around the problem" tabIndex={0}>
      {lines.map(({ number, text }) => (
        <div key={number} aria-current={number === line}>
          <span class="number">{number}</span>
          {number === line ? <mark>{text}</mark> : text}
        </div>
      ))}
    </div>
  );
}

/** The commonest first error, for people who may never have heard of an encoding. */
function WesternOffer(): VNode {
  return (
    <button class="button" onClick={() => change({ encoding: "windows-1252" })}>
      Read it as Excel saves it in Western languages
    </button>
  );
}

/** The anchor of the main problem. */
export const PROBLEM = "problem";

/** What stopped the conversion, or else what would stop it. */
export function MainProblem(): VNode | null {
  const failure = exporting.value.status === "failed" ? exporting.value.problem : undefined;
  const problem = failure ?? previewProblem.value;

  useEffect(() => {
    if (failure) reveal(PROBLEM);
  }, [failure]);
  if (!problem) return null;
  const file = [shown.value?.file, ...files.value, ...schemas.value].find((each) => each?.name === problem.file);
  const place = placeOf(problem, true);
  // Only bad UTF-8 has a line.
  const isNotUtf8 = problem.code === "SOURCE_ENCODING" && problem.line && file && files.value.includes(file);
  return (
    <div id={anchor(PROBLEM)} class="main-problem" tabIndex={-1}>
      <Banner tone="error">
        <h2>{problem.line ? `There is a problem in ${place}` : "This cannot be converted yet"}</h2>
        <p>
          <Reason text={problem.reason} />
        </p>
        {file && problem.line !== undefined && <Excerpt file={file} line={problem.line} column={problem.column} />}
        {isNotUtf8 && <WesternOffer />}
      </Banner>
    </div>
  );
}

export function PreviewWarnings(): VNode | null {
  const warnings = [...(doubts.value.value ?? []), ...(outputPreview.value.value?.warnings ?? [])];
  if (warnings.length === 0) return null;
  return (
    <Banner tone="warning">
      <h2>{counted(warnings.length, "thing")} to check</h2>
      <ProblemList problems={warnings} />
    </Banner>
  );
}

export function NextStep(): VNode | null {
  const step = missingStep.value;
  return step ? (
    <button class="link" onClick={() => reveal(step.option)}>
      {step.text}
    </button>
  ) : null;
}

export function Notice(): VNode | null {
  const element = useRef<HTMLParagraphElement>(null);
  // The button that caused it may be far below.
  useEffect(() => {
    element.current?.scrollIntoView({ block: "nearest" });
  }, [notice.value]);
  if (!notice.value) return null;
  const { reason, isError, offersClearing } = notice.value;
  return (
    <Banner tone={isError ? "error" : "info"}>
      <p ref={element} class="dismissible">
        <span>
          {reason.replaceAll("`", "")}{" "}
          {offersClearing && (
            <button class="link" onClick={clearChoices}>
              Clear them
            </button>
          )}
        </span>
        <button class="icon-button" aria-label="Dismiss" onClick={() => (notice.value = undefined)}>
          <Icon name="close" />
        </button>
      </p>
    </Banner>
  );
}
