// The file's columns beside the schema's tree, and what is still to be linked.
import type { VNode } from "preact";
import type { Link, XsdInspection } from "rowtree";
import { baseName } from "../../job/job.js";
import { linkState } from "../../state/mapping.js";
import {
  autoLinkOutcome,
  columnNames,
  draggedColumn,
  goToItem,
  linkAutomatically,
  linkedColumns,
  links,
  listedColumns,
  listsOnlyUnlinked,
  openItems,
  removeAllLinks,
  search,
  setLink,
} from "../../state/links.js";
import { counted } from "../../words.js";
import { anchor } from "../options/anchors.js";
import { Icon } from "../parts/icon.js";
import { Check } from "../parts/inputs.js";
import { Card, Fold, useFirst } from "../parts/layout.js";
import { SchemaTree } from "./schema-tree.js";

function OpenItems(): VNode | null {
  const [first, more] = useFirst(openItems.value, 12);
  if (!linkState.value.value) return null;
  return (
    <div class={`open-items ${first.length > 0 ? "warning" : ""}`}>
      <p role="status">
        <Icon name={first.length > 0 ? "alert" : "check"} />
        <strong>
          {first.length > 0
            ? `${counted(openItems.value.length, "required item")} still open`
            : "Every required item is linked"}
        </strong>
        <span>{autoLinkOutcome.value}</span>
      </p>
      {first.length > 0 && (
        <ul aria-label="Open items">
          {first.map(({ path, oneOf }) => (
            <li key={path}>
              <button class="chip" onClick={() => goToItem(path)}>
                {[path || "The root's own text", ...(oneOf ?? []).slice(1, 3).map(baseName)].join(" or ")}
              </button>
            </li>
          ))}
        </ul>
      )}
      {more}
    </div>
  );
}

function Columns(): VNode {
  const [first, more] = useFirst(listedColumns.value);
  const startDrag = (event: DragEvent, name: string): void => {
    // Firefox starts no drag without data.
    event.dataTransfer?.setData("application/x-rowtree-column", name);
    draggedColumn.value = name;
  };
  return (
    <div class="column-list" role="group" aria-label="Your columns" tabIndex={0}>
      <h3>Your columns</h3>
      <Check isChecked={listsOnlyUnlinked.value} onChange={(isOn) => (listsOnlyUnlinked.value = isOn)}>
        Only unlinked ones
      </Check>
      <ul>
        {first.map((name) => {
          const isLinked = linkedColumns.value.has(name);
          return (
            <li
              key={name}
              class={isLinked ? "linked" : undefined}
              draggable
              onDragStart={(event) => startDrag(event, name)}
              onDragEnd={() => (draggedColumn.value = undefined)}
            >
              <Icon name="grip" />
              <span>{name}</span>
              {isLinked && (
                <span role="img" aria-label="linked">
                  <Icon name="check" />
                </span>
              )}
            </li>
          );
        })}
      </ul>
      {first.length === 0 && columnNames.value.length > 0 && <p class="hint">All are linked.</p>}
      {more}
    </div>
  );
}

function describe(link: Link): string {
  if (typeof link === "string") return `the column ${link}`;
  if ("sum" in link) return `the total of ${link.sum}`;
  if ("count" in link) return `the number of ${link.count}`;
  if ("formula" in link) return `the formula ${link.formula}`;
  if ("column" in link) return `each piece of the column ${link.column}`;
  if ("index" in link) return "a running number";
  if ("xml" in link) return `the XML in the column ${link.xml}`;
  return link.value === null ? "nil" : `always “${link.value}”`;
}

/** Also those whose path the tree does not have, as from the settings for another schema. */
function AllLinks(): VNode {
  const [first, more] = useFirst([...links.value]);
  return (
    <Fold title="All links as a list" note={counted(links.value.size, "link")}>
      <ul class="link-list">
        {first.map(([path, link]) => (
          <li key={path}>
            <span>
              <code>{path}</code> is {describe(link)}
            </span>
            <button class="icon-button" aria-label={`Unlink ${path}`} onClick={() => setLink(path, undefined)}>
              <Icon name="close" />
            </button>
          </li>
        ))}
      </ul>
      {more}
    </Fold>
  );
}

export function Linker({ top }: { top: XsdInspection }): VNode {
  const tools = (
    <>
      <button id={anchor("autoLink")} class="button small" onClick={() => void linkAutomatically()}>
        <Icon name="bolt" />
        Link automatically
      </button>
      <button class="button small quiet" disabled={links.value.size === 0} onClick={removeAllLinks}>
        Remove all links
      </button>
    </>
  );
  const note = <span class="with-pointer">Drag a column onto an item, or pick one from its list.</span>;
  return (
    <Card id={anchor("links")} title="Links" note={note} tools={tools}>
      <OpenItems />
      <div class="linker">
        <Columns />
        <div>
          <input
            type="search"
            aria-label="Search the schema"
            placeholder="Search the schema"
            spellcheck={false}
            value={search.value}
            onInput={(event) => (search.value = event.currentTarget.value)}
          />
          <SchemaTree top={top} />
        </div>
      </div>
      {links.value.size > 0 && <AllLinks />}
    </Card>
  );
}
