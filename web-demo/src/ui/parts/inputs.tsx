// Form controls that take and give values, not events.
import type { ComponentChildren, VNode } from "preact";
import { useRef, useState } from "preact/hooks";

/** A control is named by `label`, or else by a <label> for its `id`. */
interface Named {
  id?: string;
  label?: string;
  disabled?: boolean;
}

export type Choice<Value> = readonly [value: Value, label: string];

/** Names as their own labels. */
export function choicesOf(names: string[]): Choice<string>[] {
  return names.map((name) => [name, name]);
}

/** A list cuts a long label short, so the name comes first, and then the way to it from the inside out. */
export function pathChoices(paths: string[]): Choice<string>[] {
  return paths.map((path) => [path, path.split("/").reverse().join(" in ")]);
}

/** A longer list is put in the page only when it is used: hundreds of rows may each have one. */
const MOST_EAGER_CHOICES = 60;

interface SelectProps<Value> extends Named {
  value: Value;
  choices: Choice<Value>[];
  onChange: (value: Value) => void;
}

/** Values are any JSON. One that is not among the choices, from a settings file say, is shown as it is. */
export function Select<Value>({ id, label, disabled, value, choices, onChange }: SelectProps<Value>): VNode {
  const [isUsed, setUsed] = useState(false);
  const keyOf = (each: Value): string => JSON.stringify(each) ?? "";
  const key = keyOf(value);
  const present = choices.find(([each]) => keyOf(each) === key);
  const chosen: Choice<Value> = present ?? [value, typeof value === "string" ? value : key];
  const all = present ? choices : [...choices, chosen];
  const listed = isUsed || all.length <= MOST_EAGER_CHOICES ? all : [chosen];
  return (
    <select
      id={id}
      aria-label={label}
      disabled={disabled}
      value={key}
      onFocus={() => setUsed(true)}
      onPointerEnter={() => setUsed(true)}
      onChange={(event) => onChange(listed[event.currentTarget.selectedIndex]![0])}
    >
      {listed.map(([each, text]) => (
        <option key={keyOf(each)} value={keyOf(each)}>
          {text}
        </option>
      ))}
    </select>
  );
}

interface TextProps extends Named {
  value: string;
  placeholder?: string;
  "aria-describedby"?: string;
  inputMode?: "numeric";
  /** For a name that others refer to: half typed, it could be taken for another's. */
  waitsForEnd?: boolean;
  onChange: (text: string) => void;
}

/** While it is edited it shows what was typed, whatever `onChange` makes of that. */
export function TextInput({ label, value, waitsForEnd, onChange, ...rest }: TextProps): VNode {
  const [typed, setTyped] = useState<string>();
  return (
    <input
      {...rest}
      type="text"
      aria-label={label}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      value={typed ?? value}
      onInput={({ currentTarget }) => {
        setTyped(currentTarget.value);
        if (!waitsForEnd) onChange(currentTarget.value);
      }}
      onChange={({ currentTarget }) => {
        if (waitsForEnd) onChange(currentTarget.value);
        setTyped(undefined);
      }}
    />
  );
}

interface CheckProps extends Named {
  isChecked: boolean;
  onChange: (isChecked: boolean) => void;
  children?: ComponentChildren;
}

export function Check({ id, label, disabled, isChecked, onChange, children }: CheckProps): VNode {
  return (
    <label class="check">
      <input
        type="checkbox"
        id={id}
        aria-label={label}
        disabled={disabled}
        checked={isChecked}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {children}
    </label>
  );
}

export function Field({ id, label, children }: { id: string; label: string; children: ComponentChildren }): VNode {
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children}
    </div>
  );
}

export function SelectField<Value>({ label, ...select }: SelectProps<Value> & { id: string; label: string }): VNode {
  return (
    <Field id={select.id} label={label}>
      <Select {...select} />
    </Field>
  );
}

export function Switcher<Value>({ label, value, choices, onChange }: SelectProps<Value>): VNode {
  return (
    <div class="switcher" role="group" aria-label={label}>
      {choices.map(([each, text]) => (
        <button key={text} aria-pressed={each === value} onClick={() => onChange(each)}>
          {text}
        </button>
      ))}
    </div>
  );
}

interface FileButtonProps {
  id?: string;
  class?: string;
  accept?: string;
  multiple?: boolean;
  isForFolder?: boolean;
  onFiles: (files: File[]) => unknown;
  children: ComponentChildren;
}

export function FileButton({ accept, multiple, isForFolder, onFiles, ...button }: FileButtonProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button class="button" {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        multiple={multiple}
        {...(isForFolder && { webkitdirectory: true })}
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          // Or the same file, once corrected, could not be chosen again.
          currentTarget.value = "";
          if (files.length > 0) onFiles(files);
        }}
      />
    </>
  );
}
