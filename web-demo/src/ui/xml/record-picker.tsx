// The document's elements as a tree. One is the record; those in it can be ignored, and the others can be context.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { InspectedElement } from "rowtree";
import { listIn } from "../../lists.js";
import { recordPath, takesOutside, xmlTree } from "../../state/inspections.js";
import { chooseRecord, followsRecords, isBelow, listedPaths, setListed, setOutside } from "../../state/record.js";
import { change, settings, target } from "../../state/session.js";
import { formatNumber } from "../../words.js";
import { anchor } from "../options/anchors.js";
import { Check, Field, TextInput } from "../parts/inputs.js";
import { Card, Expander, Fold, useFirst } from "../parts/layout.js";
import { ScanOffer } from "../scan-offer.js";

/** Deeper elements are indented no further, and not opened unasked. */
const MOST_DEPTH = 12;

function Role({ element: { path, attributes, sample } }: { element: InspectedElement }): VNode | null {
  const record = recordPath.value ?? "";
  if (path === record)
    return <span class="tag-label accent">{settings.value.nodePath ? "Record" : "Likely record"}</span>;
  // All that an ancestor can give is its attributes.
  if (isBelow(record, path) && attributes.length === 0 && !sample) return null;
  const [list, label] = isBelow(path, record)
    ? (["ignorePaths", "Ignore"] as const)
    : (["contextPaths", "Context"] as const);
  if (list === "contextPaths" && takesOutside.value) return null;
  const listed = listedPaths(list);
  if (followsRecords(path) && !listed.includes(path)) return <span class="note">After the records</span>;
  const isImplied = list === "ignorePaths" && listed.some((each) => isBelow(path, each));
  return (
    <Check
      label={`${label} ${path}`}
      disabled={isImplied}
      isChecked={isImplied || listed.includes(path)}
      onChange={(isOn) => setListed(list, path, isOn)}
    >
      {label}
    </Check>
  );
}

function Element({ element, depth }: { element: InspectedElement; depth: number }): VNode {
  const { name, path, count, sample, attributes, children } = element;
  const record = recordPath.value ?? "";
  const [choice, setOpen] = useState<boolean>();
  const isOpen = choice ?? (depth === 0 || (depth < MOST_DEPTH && isBelow(`${record}/`, path)));
  const [first, more] = useFirst(children);
  const example = [...attributes.slice(0, 8).map((each) => `@${each.name}`), sample].join(" ");
  return (
    <li>
      <div class={`tree-row ${path === record ? "chosen" : ""}`}>
        <Expander name={name} isOpen={children.length > 0 ? isOpen : undefined} onChange={setOpen} />
        <label class="check">
          <input
            type="radio"
            name="record"
            aria-label={`Record ${path}`}
            checked={path === record}
            onChange={() => chooseRecord(path)}
          />
          <code>{name}</code>
        </label>
        <span class="count">×{formatNumber(count)}</span>
        <span class="note example">{example}</span>
        <span class="role">
          <Role element={element} />
        </span>
      </div>
      {isOpen && children.length > 0 && (
        <ul class={depth < MOST_DEPTH ? undefined : "flat"}>
          {first.map((child) => (
            <Element key={child.path} element={child} depth={depth + 1} />
          ))}
          {more && <li>{more}</li>}
        </ul>
      )}
    </li>
  );
}

function PathList({ name, label }: { name: "contextPaths" | "ignorePaths"; label: string }): VNode {
  return (
    <Field id={anchor(name)} label={label}>
      <TextInput
        id={anchor(name)}
        waitsForEnd
        placeholder="None"
        value={settings.value[name]?.join(", ") ?? ""}
        onChange={(text) => change({ [name]: listIn(text) })}
      />
    </Field>
  );
}

export function RecordPicker(): VNode | null {
  const root = xmlTree.value.value?.root;
  if (!root) return null;
  return (
    <Card
      id={anchor("nodePath")}
      title="Record"
      note={`Pick the element that makes one row.${takesOutside.value ? "" : " Context is added to every row."}`}
    >
      {target.value !== "nodeLines" && (
        <div class="card-note">
          <Check isChecked={takesOutside.value} onChange={setOutside}>
            Add all values outside the records
          </Check>
        </div>
      )}
      <ul class="tree">
        <Element key={root.path} element={root} depth={0} />
      </ul>
      <ScanOffer what="These elements and counts are" />
      <Fold title="Type the paths instead">
        <div class="form-row">
          <Field id="record-path" label="Path of the record">
            <TextInput
              id="record-path"
              waitsForEnd
              value={recordPath.value ?? ""}
              onChange={(text) => chooseRecord(text.trim() || undefined)}
            />
          </Field>
          <PathList name="contextPaths" label="Paths of the context" />
          <PathList name="ignorePaths" label="Paths to ignore" />
        </div>
      </Fold>
    </Card>
  );
}
