// What the user has said of single files, so that none of it acts unseen.
import type { VNode } from "preact";
import type { InputFile } from "../files/input-file.js";
import { canShare } from "../job/facts.js";
import { canCombine } from "../job/job.js";
import { answerFor, answerForAll, answerForTable, factsClash, factsOfTable, placeOfTable } from "../state/answers.js";
import { change, choose, facts, files, format, settings, target } from "../state/session.js";
import { labelOf } from "./message.js";
import { anchor } from "./options/anchors.js";
import { Card, useFirst } from "./parts/layout.js";
import { questionFor } from "./questions.js";

/** One without a file holds for all. */
interface Given {
  file?: InputFile;
  /** A further table that is read beside the file. */
  table?: string;
  option: string;
  value: unknown;
}

function describe({ option, value }: Given): string {
  if (option !== "allow") return labelOf({ option, value });
  return (value as string[]).map((code) => `${questionFor(code) ?? code} You chose to go on.`).join(" ");
}

function scopeOf({ file, table }: Given): string {
  if (!file) return "For all files";
  const { file: own = file, sheet } = table === undefined ? {} : placeOfTable(table, file);
  return `For ${sheet === undefined ? "" : `the sheet ${sheet} of `}${own.name} only`;
}

function Answer(given: Given): VNode {
  const { file, table, option, value } = given;
  const takeBack = (): void => {
    const none = { [option]: undefined };
    if (!file) change(none);
    else if (table === undefined) answerFor(file, none);
    else answerForTable(table, file, none);
  };
  return (
    <li>
      <span>
        <strong>{scopeOf(given)}:</strong> {describe(given)}
      </span>
      <span class="tools">
        {file && table === undefined && canShare(option) && (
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
  const { allow, tables } = settings.value;
  const own = files.value.flatMap((file) =>
    Object.entries(facts.value.get(file) ?? {}).map(([option, value]): Given => ({ file, option, value })),
  );
  // The sheet of a single file is shown under its name.
  const shown = own.filter(({ option }) => option !== "sheet" || files.value.length > 1);
  const ofTables = Object.entries((format.value === "csv" && tables) || {}).flatMap(([table, { source }]) =>
    (source === undefined ? files.value : files.value.slice(0, 1)).flatMap((file) =>
      Object.entries(factsOfTable(table, file)).map(([option, value]): Given => ({ file, table, option, value })),
    ),
  );
  const forAll = allow ? [{ option: "allow", value: allow }] : [];
  const [first, more] = useFirst<Given>([...forAll, ...shown, ...ofTables], 8);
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
