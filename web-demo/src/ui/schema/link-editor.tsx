// What fills one item: a column, a constant, or something computed.
import type { VNode } from "preact";
import type { Link, XsdItem } from "rowtree";
import { csvInspection, linkState } from "../../state/inspections.js";
import { columnNames, links, listedColumns, setLink } from "../../state/links.js";
import { Icon } from "../parts/icon.js";
import { type Choice, choicesOf, Select, TextInput } from "../parts/inputs.js";

function countable(): string[] {
  return linkState.value.value?.rowElementChoices ?? [];
}

/** For each kind of computed link, the present link if it is of that kind, and else a likely first one. */
function computedChoices({ value, nillable, default: usual }: XsdItem, present: Link | undefined): Choice<Link>[] {
  const keep = (kind: string, first: Link): Link =>
    typeof present === "object" && kind in present && !("value" in present && present.value === null) ? present : first;
  const columns = csvInspection.value.value?.columns ?? [];
  const numbers = columns.find(({ detectedType }) => detectedType === "decimal")?.name;
  const sum = numbers ?? columnNames.value[0];
  const count = countable().at(-1);
  const choices: (Choice<Link> | false)[] = [
    [keep("value", { value: usual ?? value?.enumeration?.[0] ?? "" }), "Constant…"],
    sum !== undefined && [keep("sum", { sum }), "Total of…"],
    count !== undefined && [keep("count", { count }), "Count of…"],
    [{ index: true }, "Running number"],
    nillable === true && [{ value: null }, "Nil"],
  ];
  return choices.filter((choice) => choice !== false);
}

function Argument({ item: { path, value: type }, link }: { item: XsdItem; link: Exclude<Link, string> }): VNode | null {
  if ("sum" in link) {
    return (
      <Select
        label={`Column to total for ${path}`}
        value={link.sum}
        choices={choicesOf(columnNames.value)}
        onChange={(sum) => setLink(path, { sum })}
      />
    );
  }
  if ("count" in link) {
    return (
      <Select
        label={`Element to count for ${path}`}
        value={link.count}
        choices={choicesOf(countable())}
        onChange={(count) => setLink(path, { count })}
      />
    );
  }
  if ("index" in link || link.value === null) return null;
  const constant = {
    label: `Constant for ${path}`,
    value: String(link.value),
    onChange: (value: string) => setLink(path, { value }),
  };
  return type?.enumeration ? (
    <Select {...constant} choices={choicesOf(type.enumeration)} />
  ) : (
    <TextInput {...constant} placeholder="Its value" />
  );
}

export function LinkEditor({ item }: { item: XsdItem }): VNode {
  const { path, fixed } = item;
  const link = links.value.get(path);
  const isAutomatic = fixed !== undefined && item.required && item.kind === "attribute";
  if (isAutomatic && link === undefined) return <span class="link-editor note">Always “{fixed}”</span>;
  const columns = choicesOf([...new Set([...(typeof link === "string" ? [link] : []), ...listedColumns.value])]);
  return (
    <span class={`link-editor ${link === undefined ? "unlinked" : ""}`}>
      <Select<Link | undefined>
        label={`Fill ${path || item.name} from`}
        value={link}
        choices={[[undefined, "Not linked"], ...columns, ...computedChoices(item, link)]}
        onChange={(next) => setLink(path, next)}
      />
      {typeof link === "object" && <Argument item={item} link={link} />}
      <button
        class="icon-button"
        aria-label={`Remove the link of ${path || item.name}`}
        disabled={link === undefined}
        onClick={() => setLink(path, undefined)}
      >
        <Icon name="close" />
      </button>
    </span>
  );
}
