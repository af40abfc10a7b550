// What the schema says of an item, and the rules for when and how often it is written.
import type { VNode } from "preact";
import { useId } from "preact/hooks";
import type { Link, XsdItem, XsdValue } from "rowtree";
import { addInstance, columnNames, links, repeats, setLink, setRule } from "../../state/links.js";
import { settings } from "../../state/session.js";
import { sentence } from "../../words.js";
import { choicesOf, SelectField } from "../parts/inputs.js";

const FACETS = {
  enumeration: "one of",
  patterns: "pattern",
  minLength: "least length",
  maxLength: "greatest length",
  totalDigits: "most digits",
  fractionDigits: "most decimals",
  minInclusive: "at least",
  minExclusive: "above",
  maxInclusive: "at most",
  maxExclusive: "below",
} satisfies Partial<Record<keyof XsdValue, string>>;

function describeValue(value: XsdValue): string {
  const facets = Object.entries(FACETS).flatMap(([facet, words]) => {
    const limits = [value[facet as keyof typeof FACETS] ?? []].flat();
    return limits.length > 0 ? `${words} ${limits.slice(0, 20).join(", ")}${limits.length > 20 ? "…" : ""}` : [];
  });
  return [`Type ${value.base}`, ...facets].join("; ");
}

function describeOccurrence({ minOccurs, maxOccurs }: XsdItem): string {
  if (maxOccurs === null) return `Occurs ${minOccurs} or more times`;
  return maxOccurs === 1
    ? `Occurs ${minOccurs === 0 ? "at most " : ""}once`
    : `Occurs ${minOccurs} to ${maxOccurs} times`;
}

/** A list for each column of the key, and one more to add another. */
export function Keys({ path, label, unset }: { path: string; label: string; unset: string }): VNode {
  const id = useId();
  const keys = [new Map(Object.entries(settings.value.keys ?? {})).get(path) ?? []].flat();
  const store = (at: number, column: string | undefined): void => {
    const next = [...keys.slice(0, at), ...(column === undefined ? [] : [column]), ...keys.slice(at + 1)];
    setRule("keys", path, next.length > 0 ? next : undefined);
  };
  const lists = [...keys, undefined].map((key, at) => (
    <SelectField
      id={`${id}-${at}`}
      label={at === 0 ? label : "And by"}
      value={key}
      choices={[[undefined, at === 0 ? unset : "Nothing more"], ...choicesOf(columnNames.value)]}
      onChange={(column) => store(at, column)}
    />
  ));
  return <>{lists}</>;
}

export function ItemDetails({ item }: { item: XsdItem }): VNode {
  const id = useId();
  const { path, value, xsiTypes, onlyForTypes } = item;
  const isElement = item.kind === "element" && path !== "";
  const typePath = path ? `${path}/@xsi:type` : "@xsi:type";
  const facts = [
    describeOccurrence(item),
    value && describeValue(value),
    item.fixed !== undefined && `Always ${item.fixed}`,
    onlyForTypes && `Only for the types ${onlyForTypes.join(", ")}`,
    item.substitutes && `Stands in for ${item.substitutes}`,
  ];
  return (
    <div class="item-details">
      {item.documentation && <p>{item.documentation}</p>}
      <p class="note">{facts.filter(Boolean).join(". ")}.</p>
      {item.problem && <p>{sentence(item.problem)}</p>}
      <div class="form-row">
        {isElement && repeats(item) && <Keys path={path} label="Group by" unset="Its own columns" />}
        {isElement && (!item.required || repeats(item)) && (
          <SelectField
            id={`${id}-when`}
            label="Only when filled"
            value={new Map(Object.entries(settings.value.when ?? {})).get(path)}
            choices={[[undefined, "No condition"], ...choicesOf(columnNames.value)]}
            onChange={(column) => setRule("when", path, column)}
          />
        )}
        {xsiTypes && (
          <SelectField<Link | undefined>
            id={`${id}-type`}
            label="Type (xsi:type)"
            value={links.value.get(typePath)}
            choices={[
              [undefined, "As declared"],
              ...xsiTypes.map((type) => [{ value: type }, type] as const),
              ...columnNames.value.map((column) => [column, `From the column ${column}`] as const),
            ]}
            onChange={(link) => setLink(typePath, link)}
          />
        )}
      </div>
      {isElement && repeats(item) && !path.endsWith("]") && (
        <button class="link" onClick={() => addInstance(path)}>
          Add another {item.name} with links of its own
        </button>
      )}
    </div>
  );
}
