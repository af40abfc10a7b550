import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { CSV_WRITING } from "../../job/settings.js";
import { listIn } from "../../lists.js";
import { answerForAll } from "../../state/answers.js";
import { detected } from "../../state/previews.js";
import { change, choose, dtd, format, settings, shown } from "../../state/session.js";
import { Check, type Choice, Field, FileButton, Select, TextInput } from "../parts/inputs.js";
import { Fold } from "../parts/layout.js";
import { anchor, places, shownGroups } from "./anchors.js";
import type { Control } from "./controls.js";
import { AUTOMATIC } from "./labels.js";

const OTHER = { isOther: true };

interface Props<Kind = Control["kind"]> {
  name: string;
  control: Control & { kind: Kind };
}

/** What is set here holds for all files, so it must not stay overruled in the one that is shown. */
function set(name: string, value: unknown, typed?: string): void {
  answerForAll({ [name]: value }, shown.value?.file, typed);
}

/** "Automatic" also says what was found. */
function withDetected(name: string, [byDefault, ...others]: Choice<unknown>[]): Choice<unknown>[] {
  const found = others.find(([value]) => value === detected.value[name]);
  const isDetected = found && byDefault![1] === AUTOMATIC && settings.value[name] === undefined;
  return [isDetected ? [undefined, `${AUTOMATIC}: ${found[1]}`] : byDefault!, ...others];
}

function ChoiceControl({ name, control }: Props<"choice">): VNode {
  const value = settings.value[name] === control.byDefault ? undefined : settings.value[name];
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
          if (next !== OTHER) set(name, next);
        }}
      />
      {isOther && (
        <TextInput
          label={`Other ${control.label.toLowerCase()}`}
          value={typeof value === "string" ? value : ""}
          onChange={(text) => {
            setWantsOther(true);
            set(name, text || undefined, name);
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
        change({ namespaces: namespacesIn(currentTarget.value) }, "namespaces");
      }}
      onBlur={() => setTyped(undefined)}
    />
  );
}

function TypedControl({ name, control: { kind, placeholder } }: Props<"text" | "number" | "list">): VNode {
  const valueOf = (text: string): unknown => {
    if (kind === "list") return listIn(text);
    // What is no number is passed on as text, and the package says what it needs.
    return kind === "number" && /^\s*\d+\s*$/.test(text) ? Number(text) : text || undefined;
  };
  return (
    <TextInput
      id={anchor(name)}
      inputMode={kind === "number" ? "numeric" : undefined}
      placeholder={placeholder}
      value={[settings.value[name] ?? []].flat().map(String).join(", ")}
      onChange={(text) => set(name, valueOf(text), name)}
    />
  );
}

/** A settings file or a remedy can set an option that has no control. It must not act unseen. */
function OtherSettings(): VNode | null {
  const others = Object.entries(settings.value).filter(
    ([name]) => !places.value.has(name) && !["namespaces", "allow", ...CSV_WRITING].includes(name),
  );
  if (others.length === 0) return null;
  return (
    <Fold title="Other settings" note={others.length}>
      {others.map(([name, value]) => (
        <p key={name} class="hint">
          <code>{name}</code> is {JSON.stringify(value).slice(0, 200)}.{" "}
          <button class="link" aria-label={`Remove ${name}`} onClick={() => change({ [name]: undefined })}>
            Remove it
          </button>
        </p>
      ))}
    </Fold>
  );
}

function Option({ name, control }: Props): VNode {
  const hint = <p class="hint">{control.hint}</p>;
  if (control.kind === "boolean") {
    const isOnByDefault = control.byDefault === true;
    return (
      <div class="field">
        <Check
          id={anchor(name)}
          isChecked={Boolean(settings.value[name] ?? isOnByDefault)}
          onChange={(isOn) => set(name, isOn === isOnByDefault ? undefined : isOn)}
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
      {name === "namespaces" && <Namespaces />}
      {"placeholder" in control && <TypedControl name={name} control={control} />}
      {hint}
    </Field>
  );
}

function Dtd(): VNode {
  return (
    <div class="field">
      <FileButton id={anchor("dtd")} onFiles={([file]) => choose({ dtd: file })}>
        Choose a DTD file
      </FileButton>
      <p class="hint">
        {dtd.value ? `Using ${dtd.value.name}. ` : "Only for a document whose entities are declared in another file."}
        {dtd.value && (
          <button class="link" onClick={() => choose({ dtd: undefined })}>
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
        <OtherSettings />
      </div>
    </section>
  );
}
