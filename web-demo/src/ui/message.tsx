// An error or a warning in the page's words, with a button for each remedy.
import type { VNode } from "preact";
import type { Remedy } from "rowtree";
import type { InputFile } from "../files/input-file.js";
import { canShare, isFact, OF_ONE_PLACE } from "../job/facts.js";
import type { Problem } from "../job/problem.js";
import { columnNames, setRule } from "../state/links.js";
import { aimOf, applyRemedy, applyToAllFiles, canApply, fileOf } from "../state/remedies.js";
import { isMapping } from "../job/settings.js";
import { sheets, shownSheet } from "../state/previews.js";
import { facts, files, setTarget, settings, shown, target } from "../state/session.js";
import { capitalized, sentence } from "../words.js";
import { controls, places, reveal } from "./options/anchors.js";
import { ENCODINGS } from "./options/labels.js";
import { type Choice, choicesOf, Select } from "./parts/inputs.js";

/** "fields[2].type" is changed where "fields" is. */
function placeOf(option: string): { label: string; anchor: string } | undefined {
  return places.value.get(/^\w*/.exec(option)![0]);
}

/** What the control will show once the remedy is applied. */
export function labelOf({ option, value, effect = option }: Remedy): string {
  if (option === "allow") return "Go on regardless";
  if (option === "sheet" && value === "all") return "All sheets";
  const control = controls.value.get(option);
  const label = placeOf(option)?.label;
  if (label === undefined) return capitalized(effect);
  if (control?.kind === "boolean") return value ? label : `Turn off: ${label}`;
  const choice =
    control?.kind === "choice" ? control.choices.find(([each = control.byDefault]) => each === value)?.[1] : undefined;
  const values = [value].flat();
  const text = choice ?? (values.every((each) => typeof each !== "object") ? values.join(", ") : undefined);
  return text === undefined ? label : `${label}: ${text}`;
}

/** The commonest first error, for people who may never have heard of an encoding. It is fixed for this file alone. */
function EncodingOffer({ problem, file, known }: { problem: Problem; file: InputFile; known: unknown }): VNode {
  const chosen = facts.value.get(file)?.encoding;
  const setEncoding = (value: string | undefined): void => applyRemedy({ option: "encoding", value }, problem);
  const likely = typeof known === "string" ? known : "windows-1252";
  return (
    <li>
      {chosen !== likely && (
        <button class="button small" onClick={() => setEncoding(likely)}>
          {known ? `Read it as ${likely.toUpperCase()}` : "Read it as Excel saves it in Western languages"}
        </button>
      )}
      <Select<string | undefined>
        label={`Encoding of ${file.name}`}
        value={chosen}
        choices={[[undefined, "Another encoding…"], ...ENCODINGS]}
        onChange={setEncoding}
      />
    </li>
  );
}

/** A group that its rows were expected to share, but in which they differ. */
function KeyQuestion({ path }: { path: string }): VNode {
  const question = `Which column tells one ${path.split("/").at(-1)} from another?`;
  return (
    <li>
      <span>{question}</span>
      <Select<string[] | undefined>
        label={question}
        value={undefined}
        choices={[
          [undefined, "Choose…"],
          [[], "None: there must be only one"],
          ...choicesOf(columnNames.value).map(([name, label]): Choice<string[]> => [[name], label]),
        ]}
        onChange={(columns) => setRule("keys", path, columns)}
      />
    </li>
  );
}

/** Sheets that are appended are read by one set of options. */
function cutsAllSheets({ option }: Remedy): boolean {
  return shownSheet.value === "all" && OF_ONE_PLACE.includes(option);
}

function RemedyButton({ remedy: given, problem }: { remedy: Remedy; problem: Problem }): VNode | null {
  const { table, ...remedy } = aimOf(given);
  const { option, effect } = remedy;
  const file = fileOf(problem);
  if (option === "encoding" && file) return <EncodingOffer problem={problem} file={file} known={remedy.value} />;
  const [group] = option === "keys" && canApply(remedy) ? Object.keys(remedy.value as object) : [];
  if (group !== undefined) return <KeyQuestion path={group} />;
  const place = placeOf(option);
  const isReady = canApply(remedy);
  // The controls under Options are those of the first table.
  if (!isReady && (!place || table !== undefined)) return null;
  const scope = cutsAllSheets(remedy) ? "In every sheet: " : "";
  if (scope && !canShare(option)) return null;
  const isForOne =
    isReady && table === undefined && isFact(option) && files.value.length > 1 && (!file || files.value.includes(file));
  return (
    <li>
      <button class="button small" onClick={() => (isReady ? applyRemedy(given, problem) : reveal(place!.anchor))}>
        {isReady ? scope + labelOf(remedy) : `${place!.label}…`}
      </button>
      {place && effect && option !== "allow" && <span>{effect}</span>}
      {isForOne && canShare(option) && (
        <button
          class="link"
          aria-label={`For all files: ${labelOf(remedy)}`}
          onClick={() => applyToAllFiles(remedy, problem)}
        >
          For all files
        </button>
      )}
    </li>
  );
}

/** For a sheet that the workbook lacks, the package names no other. The page knows them. */
function remediesOf(problem: Problem): readonly Remedy[] {
  const known = problem.code === "XLSX_NO_SHEET" && fileOf(problem) === shown.value?.file && sheets.value.value;
  if (known && !settings.value.tables) return known.slice(0, 10).map(({ name }) => ({ option: "sheet", value: name }));
  const { remedies = [] } = problem;
  // Going on regardless would hold for every table of the run, so one table gets its own answers where it has any.
  const hasOwn = remedies.some((remedy) => aimOf(remedy).table !== undefined && canApply(remedy));
  return hasOwn ? remedies.filter(({ option }) => option !== "allow") : remedies;
}

export function Message({ problem }: { problem: Problem }): VNode {
  const { subject, cause, code } = problem;
  const remedies = remediesOf(problem);
  // A recipe's own paths would mean nothing to its user.
  const part = isMapping(target.value) && /^(?:links|keys|when|tables)\.(.+)/.exec(subject ?? "")?.[1];
  const place = subject === undefined ? undefined : placeOf(subject);
  return (
    <>
      {place ? (
        <>
          <button class="link" onClick={() => reveal(place.anchor)}>
            {place.label}
          </button>{" "}
          {part && `(${part}) `}
          {cause}.
        </>
      ) : (
        sentence(subject === undefined ? cause : `the setting ${subject} ${cause}`)
      )}
      {remedies.length > 0 && (
        <ul class="remedies">
          {code === "XML_SEVERAL_TABLES" && (
            <li>
              <button class="button small" onClick={() => setTarget("tables")}>
                All of them, as related tables
              </button>
            </li>
          )}
          {remedies.some(cutsAllSheets) && (
            <li>
              <button class="button small" onClick={() => reveal("sheet")}>
                Take one sheet at a time…
              </button>
              <span>keeps each answer with its sheet</span>
            </li>
          )}
          {remedies.map((remedy) => (
            <RemedyButton remedy={remedy} problem={problem} />
          ))}
        </ul>
      )}
    </>
  );
}
