import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { detected } from "../../state/previews.js";
import { change, dtd, format, settings } from "../../state/session.js";
import { Check, type Choice, Field, FileButton, Select, TextInput } from "../parts/inputs.js";
import { Fold } from "../parts/layout.js";
import { anchor, shownGroups } from "./anchors.js";
import type { Control } from "./controls.js";

const OTHER = { isOther: true };

interface Props<Kind = Control["kind"]> {
  name: string;
  control: Control & { kind: Kind };
}

/** "Automatic" also says what was found. */
function withDetected(name: string, [byDefault, ...others]: Choice<unknown>[]): Choice<unknown>[] {
  const found = others.find(([value]) => value === detected.value[name]);
  const isDetected = found && byDefault![1] === "Automatic" && settings.value[name] === undefined;
  return [isDetected ? [undefined, `Automatic: ${found[1]}`] : byDefault!, ...others];
}

function ChoiceControl({ name, control }: Props<"choice">): VNode {
  const value = settings.value[name];
  const [wantsOther, setWantsOther] = useState(false);
  const isListed = control.choices.some(([each]) => each === value);
  const isOther = control.takesOther && (wantsOther || !isListed);
  const choices = withDetected(name, control.choices);
  return (
    <>
      <Select
        id={anchor(name)}
        value={isOther ? OTHER : value}
        choices={control.takesOther ? [...choices, [OTHER, "Other…"]] : choices}
        onChange={(next) => {
          setWantsOther(next === OTHER);
          if (next !== OTHER) change({ [name]: next });
        }}
      />
      {isOther && (
        <TextInput
          label={`Other ${control.label.toLowerCase()}`}
          value={typeof value === "string" ? value : ""}
          onChange={(text) => {
            setWantsOther(true);
            change({ [name]: text || undefined });
          }}
        />
      )}
    </>
  );
}

function namespacesIn(text: string): Record<string, string> | undefined {
  const lines = text.split("\n").filter((line) => line.trim());
  const entries = lines.map((line) => {
    const [, prefix = "", address] = /^\s*(?:([^\s=:/]*)\s*=)?(.*)/.exec(line)!;
    return [prefix, address!.trim()] as const;
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function Namespaces(): VNode {
  const [typed, setTyped] = useState<string>();
  const entries = Object.entries(settings.value.namespaces ?? {});
  return (
    <textarea
      id={anchor("namespaces")}
      rows={2}
      spellcheck={false}
      value={typed ?? entries.map(([prefix, address]) => (prefix ? `${prefix}=${address}` : address)).join("\n")}
      onInput={({ currentTarget }) => {
        setTyped(currentTarget.value);
        change({ namespaces: namespacesIn(currentTarget.value) });
      }}
      onBlur={() => setTyped(undefined)}
    />
  );
}

function TypedControl({ name, control }: Props<"text" | "number">): VNode {
  const isNumber = control.kind === "number";
  // What is no number is passed on as text, and the package says what it needs.
  const valueOf = (text: string): unknown => (isNumber && /^\s*\d+\s*$/.test(text) ? Number(text) : text || undefined);
  return (
    <TextInput
      id={anchor(name)}
      inputMode={isNumber ? "numeric" : undefined}
      placeholder={control.placeholder}
      value={String((settings.value[name] as string | number | undefined) ?? "")}
      onChange={(text) => change({ [name]: valueOf(text) })}
    />
  );
}

function Option({ name, control }: Props): VNode {
  const hint = control.hint && <p class="hint">{control.hint}</p>;
  if (control.kind === "check") {
    const { isOnByDefault = false } = control;
    return (
      <div class="field">
        <Check
          id={anchor(name)}
          isChecked={Boolean(settings.value[name] ?? isOnByDefault)}
          onChange={(isOn) => change({ [name]: isOn === isOnByDefault ? undefined : isOn })}
        >
          {control.label}
        </Check>
        {hint}
      </div>
    );
  }
  return (
    <Field id={anchor(name)} label={control.label}>
      {control.kind === "choice" && <ChoiceControl name={name} control={control} />}
      {control.kind === "namespace" && <Namespaces />}
      {(control.kind === "text" || control.kind === "number") && <TypedControl name={name} control={control} />}
      {hint}
    </Field>
  );
}

function Dtd(): VNode {
  return (
    <div class="field">
      <FileButton id={anchor("dtd")} onFiles={([file]) => (dtd.value = file)}>
        Choose a DTD file
      </FileButton>
      <p class="hint">
        {dtd.value ? `Using ${dtd.value.name}. ` : "Only for a document whose entities are declared in another file."}
        {dtd.value && (
          <button class="link" onClick={() => (dtd.value = undefined)}>
            Remove it
          </button>
        )}
      </p>
    </div>
  );
}

export function Options(): VNode {
  return (
    <section class="options" aria-labelledby="options-title">
      <h2 id="options-title">Options</h2>
      <div class="card">
        {shownGroups.value.map(({ title, controls }, at) => (
          <Fold key={format.value + title} title={title}>
            {controls.map(([name, control]) => (
              <Option key={name} name={name} control={control} />
            ))}
            {at === 0 && format.value === "xml" && <Dtd />}
          </Fold>
        ))}
      </div>
    </section>
  );
}
