// An error or a warning in the page's words, with a button for each remedy.
import type { VNode } from "preact";
import type { Remedy } from "rowtree";
import type { InputFile } from "../files/input-file.js";
import type { Problem } from "../job/problem.js";
import { columnNames, setRule } from "../state/links.js";
import { applyRemedy, canApply } from "../state/remedies.js";
import { encodings, files, setEncoding, shown } from "../state/session.js";
import { capitalized, sentence } from "../words.js";
import { controls, places, reveal } from "./options/anchors.js";
import { ENCODINGS } from "./options/labels.js";
import { type Choice, choicesOf, Select } from "./parts/inputs.js";

/** "fields[2].type" is changed where "fields" is. */
function placeOf(option: string): { label: string; anchor: string } | undefined {
  return places.value.get(/^\w*/.exec(option)![0]);
}

/** What the control will show once the remedy is applied. */
function labelOf({ option, value, effect = option }: Remedy): string {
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
function EncodingOffer({ file, known }: { file: InputFile; known: unknown }): VNode {
  const likely = typeof known === "string" ? known : "windows-1252";
  return (
    <li>
      {encodings.value.get(file) !== likely && (
        <button class="button small" onClick={() => setEncoding(file, likely)}>
          {known ? `Read it as ${likely.toUpperCase()}` : "Read it as Excel saves it in Western languages"}
        </button>
      )}
      <Select<string | undefined>
        label={`Encoding of ${file.name}`}
        value={encodings.value.get(file)}
        choices={[[undefined, "Another encoding…"], ...ENCODINGS]}
        onChange={(encoding) => setEncoding(file, encoding)}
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

function RemedyButton({ remedy, file }: { remedy: Remedy; file: InputFile | undefined }): VNode | null {
  if (remedy.option === "encoding" && file) return <EncodingOffer file={file} known={remedy.value} />;
  const [group] = remedy.option === "keys" && canApply(remedy) ? Object.keys(remedy.value as object) : [];
  if (group !== undefined) return <KeyQuestion path={group} />;
  const place = placeOf(remedy.option);
  const isReady = canApply(remedy);
  if (!isReady && !place) return null;
  return (
    <li>
      <button class="button small" onClick={() => (isReady ? applyRemedy(remedy) : reveal(place!.anchor))}>
        {isReady ? labelOf(remedy) : `${place!.label}…`}
      </button>
      {place && remedy.effect && <span>{remedy.effect}</span>}
    </li>
  );
}

export function fileOf({ file }: Problem): InputFile | undefined {
  return [shown.value?.file, ...files.value].find((each) => each?.name === file);
}

export function Message({ problem }: { problem: Problem }): VNode {
  const { subject, cause, remedies = [] } = problem;
  const place = subject === undefined ? undefined : placeOf(subject);
  return (
    <>
      {place ? (
        <>
          <button class="link" onClick={() => reveal(place.anchor)}>
            {place.label}
          </button>{" "}
          {cause}.
        </>
      ) : (
        sentence(subject === undefined ? cause : `the setting ${subject} ${cause}`)
      )}
      {remedies.length > 0 && (
        <ul class="remedies">
          {remedies.map((remedy) => (
            <RemedyButton remedy={remedy} file={fileOf(problem)} />
          ))}
        </ul>
      )}
    </>
  );
}
