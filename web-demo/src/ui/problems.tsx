// Where errors, warnings and notices are shown.
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { InputFile } from "../files/input-file.js";
import { type Line, linesAround } from "../files/lines.js";
import type { Problem } from "../job/problem.js";
import { doubts } from "../state/doubts.js";
import { exporting } from "../state/exporting.js";
import { missingStep } from "../state/job.js";
import { outputPreview, previewProblem, shownSheet } from "../state/previews.js";
import { fileOf } from "../state/remedies.js";
import { facts, files, notice, schemas, settings, shown, target } from "../state/session.js";
import { capitalized, counted, formatNumber } from "../words.js";
import { isInFormula } from "./formulas/formulas.js";
import { Message } from "./message.js";
import { anchor, reveal } from "./options/anchors.js";
import { Icon } from "./parts/icon.js";
import { Banner, useFirst } from "./parts/layout.js";
import { useLoaded } from "./parts/use-loaded.js";
import { questionFor } from "./questions.js";

export function placeOf({ file, line, column }: Problem, namesFile: boolean): string {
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
              <Message problem={problem} />
            </li>
          );
        })}
        {!more && omitted > 0 && <li>And {formatNumber(omitted)} more.</li>}
      </ul>
      {more}
    </>
  );
}

function Marked({ characters, marked }: Line): VNode {
  if (marked === undefined) return <mark>{characters.join("")}</mark>;
  return (
    <mark>
      {characters.slice(0, marked).join("")}
      <strong class={marked < characters.length ? undefined : "end"}>{characters[marked]}</strong>
      {characters.slice(marked + 1).join("")}
    </mark>
  );
}

export function Excerpt({ file, line, column }: { file: InputFile; line: number; column?: number }): VNode | null {
  const encoding = schemas.value.some((schema) => schema === file)
    ? undefined
    : (facts.value.get(file)?.encoding ?? settings.value.encoding);
  const load = (signal: AbortSignal): ReturnType<typeof linesAround> =>
    linesAround(file, { line, column }, { encoding, signal });
  const { value: lines, isBusy } = useLoaded(load, [file, line, column, encoding]);
  const box = useRef<HTMLDivElement>(null);
  // On a phone the marked character may lie beyond the edge. The page itself must not move.
  useLayoutEffect(() => {
    const marked = box.current?.querySelector("strong")?.getBoundingClientRect();
    const frame = box.current?.getBoundingClientRect();
    if (marked && frame && marked.right > frame.right)
      box.current?.scrollBy(marked.left - frame.left - frame.width / 2, 0);
  }, [lines]);
  if (!lines?.some(({ number }) => number === line)) return isBusy ? <p class="hint">Finding the line…</p> : null;
  return (
    <div ref={box} class="excerpt" role="group" aria-label="The lines around the problem" tabIndex={0}>
      {lines.map((each) => (
        <div key={each.number} aria-current={each.number === line}>
          <span class="number">{each.number}</span>
          {each.number === line ? <Marked {...each} /> : each.characters.join("")}
        </div>
      ))}
    </div>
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
  if (!problem || (!failure && isInFormula(problem))) return null;
  const file = fileOf(problem) ?? schemas.value.find(({ name }) => name === problem.file);
  const hasOneTable = !settings.value.tables && target.value !== "roundTrip";
  const sheet = file === shown.value?.file && hasOneTable && shownSheet.value;
  const hasSheet = sheet && sheet !== "all";
  const place = placeOf(hasSheet ? { ...problem, file: `${problem.file}, sheet ${sheet}` } : problem, true);
  const question = questionFor(problem.code);
  const isWorkbook =
    file === shown.value?.file ? shown.value?.start.isPacked : /\.(xls[xm]?|ods)$/i.test(file?.name ?? "");
  return (
    <div id={anchor(PROBLEM)} class="main-problem" tabIndex={-1}>
      <Banner tone={question ? "question" : "error"}>
        <h2>{question ?? (problem.line ? `There is a problem in ${place}` : "This cannot be converted yet")}</h2>
        <div>
          {question && place && <strong>{place}: </strong>}
          <Message problem={problem} />
        </div>
        {file && !isWorkbook && problem.line !== undefined && (
          <Excerpt file={file} line={problem.line} column={problem.column} />
        )}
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
  const { cause, isError, offer } = notice.value;
  return (
    <Banner tone={isError ? "error" : "info"}>
      <p ref={element} class="dismissible">
        <span>
          {cause}{" "}
          {offer && (
            <button class="link" onClick={offer.act}>
              {offer.label}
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
