// What fills one item: a column, a constant, or something computed.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Link, XsdItem } from "rowtree";
import { columnNames, links, listedColumns, repeatingElements, setLink } from "../../state/links.js";
import { Icon } from "../parts/icon.js";
import { type Choice, choicesOf, pathChoices, Select, TextInput } from "../parts/inputs.js";

/** A link that needs a second choice. Nothing is linked until the user has made it: any guess could be wrong. */
type Kind = "value" | "sum" | "count" | "formula";

function argumentOf(link: Link | undefined): [Kind, string] | undefined {
  if (typeof link !== "object") return undefined;
  if ("sum" in link) return ["sum", link.sum];
  if ("formula" in link) return ["formula", link.formula];
  if ("count" in link) return ["count", link.count];
  return "value" in link && link.value !== null ? ["value", String(link.value)] : undefined;
}

function Argument({ item, kind, text }: { item: XsdItem; kind: Kind; text: string | undefined }): VNode {
  const { path } = item;
  const [label, choices] = (
    {
      sum: ["Column to total", () => choicesOf(columnNames.value)],
      count: ["Element to count", () => pathChoices(repeatingElements.value)],
      formula: ["Formula", () => undefined],
      value: ["Constant", () => item.value?.enumeration && choicesOf(item.value.enumeration)],
    } as const
  )[kind];
  const listed = choices();
  const store = (next: string | undefined): void =>
    setLink(path, next ? ({ [kind]: next } as Link) : undefined, !listed);
  return listed ? (
    <Select
      label={`${label} for ${path}`}
      value={text}
      choices={[[undefined, "Choose…"], ...listed]}
      onChange={store}
    />
  ) : (
    <TextInput label={`${label} for ${path}`} value={text ?? ""} placeholder="Its value" onChange={store} />
  );
}

export function LinkEditor({ item }: { item: XsdItem }): VNode {
  const { path, fixed } = item;
  const [begun, setBegun] = useState<Kind>();
  const link = links.value.get(path);
  const isAutomatic = fixed !== undefined && item.required && item.kind === "attribute";
  if (isAutomatic && link === undefined) return <span class="link-editor note">Always “{fixed}”</span>;
  const [kind = link === undefined ? begun : undefined, text] = argumentOf(link) ?? [];
  const choices: Choice<Link | { kind: Kind } | undefined>[] = [
    [undefined, "Not linked"],
    ...choicesOf([...new Set([...(typeof link === "string" ? [link] : []), ...listedColumns.value])]),
    [{ kind: "value" }, "Constant…"],
    [{ kind: "sum" }, "Total of…"],
    [{ kind: "count" }, "Count of…"],
    [{ kind: "formula" }, "Formula…"],
    [{ index: true }, "Running number"],
    ...(item.nillable ? [[{ value: null }, "Nil"] as const] : []),
  ];
  const pick = (next: Link | { kind: Kind } | undefined): void => {
    const isBegun = typeof next === "object" && "kind" in next;
    setBegun(isBegun ? next.kind : undefined);
    if (link !== undefined || !isBegun) setLink(path, isBegun ? undefined : next);
  };
  return (
    <span class={`link-editor ${link === undefined ? "unlinked" : ""}`} onFocusIn={() => setBegun(kind)}>
      <Select
        label={`Fill ${path || item.name} from`}
        value={kind ? { kind } : link}
        choices={choices}
        onChange={pick}
      />
      {kind && <Argument item={item} kind={kind} text={text} />}
      <button
        class="icon-button"
        aria-label={`Remove the link of ${path || item.name}`}
        disabled={link === undefined}
        onClick={() => pick(undefined)}
      >
        <Icon name="close" />
      </button>
    </span>
  );
}
