// What the user has said of single files, so that none of it acts unseen.
import type { VNode } from "preact";
import type { InputFile } from "../files/input-file.js";
import { canShare } from "../job/facts.js";
import { canCombine } from "../job/job.js";
import { answerFor, answerForAll, factsClash } from "../state/answers.js";
import { change, choose, facts, files, settings, target } from "../state/session.js";
import { labelOf } from "./message.js";
import { anchor } from "./options/anchors.js";
import { Card, useFirst } from "./parts/layout.js";
import { questionFor } from "./questions.js";

/** One without a file holds for all. */
interface Given {
  file?: InputFile;
  option: string;
  value: unknown;
}

function describe({ option, value }: Given): string {
  if (option !== "allow") return labelOf({ option, value });
  return (value as string[]).map((code) => `${questionFor(code) ?? code} You chose to go on.`).join(" ");
}

function Answer({ file, option, value }: Given): VNode {
  const text = describe({ option, value });
  const takeBack = (): void => (file ? answerFor(file, { [option]: undefined }) : change({ [option]: undefined }));
  return (
    <li>
      <span>
        <strong>{file ? `For ${file.name} only` : "For all files"}:</strong> {text}
      </span>
      <span class="tools">
        {file && canShare(option) && (
          <button class="link" onClick={() => answerForAll({ [option]: value }, file)}>
            Use for all files
          </button>
        )}
        <button class="link" onClick={takeBack}>
          Take back
        </button>
      </span>
    </li>
  );
}

export function Answers(): VNode | null {
  const { allow } = settings.value;
  const own = files.value.flatMap((file) =>
    Object.entries(facts.value.get(file) ?? {}).map(([option, value]): Given => ({ file, option, value })),
  );
  // The sheet of a single file is shown under its name.
  const shown = own.filter(({ option }) => option !== "sheet" || files.value.length > 1);
  const [first, more] = useFirst<Given>([...(allow ? [{ option: "allow", value: allow }] : []), ...shown], 8);
  if (first.length === 0) return null;
  const apart = factsClash.value && canCombine(target.value) && (
    <button class="button small" onClick={() => choose({ combines: false })}>
      Make a file for each
    </button>
  );
  const note = factsClash.value && "Files that go into one result are all read in the same way.";
  return (
    <Card id={anchor("answers")} title="Your answers" note={note} tools={apart}>
      <ul class="link-list answers">
        {first.map((given) => (
          <Answer {...given} />
        ))}
      </ul>
      {more}
    </Card>
  );
}
