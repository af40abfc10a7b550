// A text box for a formula, with buttons that complete it, and its mistake marked below.
import type { VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Problem } from "../../job/problem.js";
import { sentence } from "../../words.js";
import { completionsOf } from "./completions.js";

const MOST_COMPLETIONS = 10;

function Mistake({ id, formula, problem }: { id: string; formula: string; problem: Problem }): VNode {
  const { cause, character = 0 } = problem;
  const characters = Array.from(formula);
  const at = character - 1;
  return (
    <div id={id} class="mistake">
      {at >= 0 && (
        <div class="excerpt">
          <mark>
            {characters.slice(0, at).join("")}
            <strong class={at < characters.length ? undefined : "end"}>{characters[at]}</strong>
            {characters.slice(at + 1).join("")}
          </mark>
        </div>
      )}
      <p>{sentence(`this formula ${cause}`)}</p>
    </div>
  );
}

interface Props {
  label: string;
  placeholder: string;
  value: string;
  columns: string[];
  problem: Problem | undefined;
  onChange: (formula: string) => void;
}

export function FormulaInput({ label, placeholder, value, columns, problem, onChange }: Props): VNode {
  const id = useId();
  const box = useRef<HTMLInputElement>(null);
  const wantedCaret = useRef<number | undefined>(undefined);
  const [caret, setCaret] = useState<number>();
  useLayoutEffect(() => {
    if (wantedCaret.current === undefined) return;
    box.current?.focus();
    box.current?.setSelectionRange(wantedCaret.current, wantedCaret.current);
    setCaret(wantedCaret.current);
    wantedCaret.current = undefined;
  });
  const followCaret = (): void => setCaret(box.current?.selectionStart ?? undefined);
  const complete = (start: string): void => {
    wantedCaret.current = start.length;
    onChange(start + value.slice(caret));
  };
  const completions =
    caret === undefined ? [] : completionsOf(value.slice(0, caret), columns).slice(0, MOST_COMPLETIONS);
  return (
    <div class="field formula">
      <input
        ref={box}
        type="text"
        aria-label={label}
        aria-invalid={problem !== undefined}
        aria-describedby={problem && id}
        placeholder={placeholder}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        value={value}
        onFocus={followCaret}
        onClick={followCaret}
        onKeyUp={followCaret}
        onInput={({ currentTarget }) => {
          onChange(currentTarget.value);
          followCaret();
        }}
      />
      {completions.length > 0 && (
        <div class="tools" role="group" aria-label={`Complete: ${label}`}>
          {completions.map(({ label: text, start }) => (
            <button key={text} class="chip" onClick={() => complete(start)}>
              {text}
            </button>
          ))}
        </div>
      )}
      {problem && <Mistake id={id} formula={value} problem={problem} />}
    </div>
  );
}
