// The schema's items. A level is loaded when it is opened: a schema may have millions of paths.
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { XsdInspection, XsdItem } from "rowtree";
import { addedPaths, querySchema } from "../../state/mapping.js";
import {
  addedInstances,
  draggedColumn,
  links,
  openItems,
  repeats,
  search,
  setLink,
  wantedPath,
} from "../../state/links.js";
import { isBelow } from "../../state/record.js";
import type { Loaded } from "../../state/resource.js";
import { Icon } from "../parts/icon.js";
import { Expander, useFirst } from "../parts/layout.js";
import { useLoaded } from "../parts/use-loaded.js";
import { sentence } from "../../words.js";
import { ItemDetails } from "./item-details.js";
import { LinkEditor } from "./link-editor.js";

/** So many open items would unfold a tree that nobody can take in. */
const MOST_OPENED_FOR = 12;

interface Props {
  top: XsdInspection;
  item: XsdItem;
}

function isWanted(path: string): boolean {
  return wantedPath.value !== undefined && isBelow(`${wantedPath.value}/`, path);
}

function Marks({ item }: { item: XsdItem }): VNode {
  const isOpen = openItems.value.some(({ path, oneOf }) => (oneOf ?? [path]).includes(item.path));
  return (
    <span class="marks">
      {(isOpen || (item.required && item.value)) && item.fixed === undefined && (
        <span class={`tag-label ${isOpen ? "warning" : ""}`}>Required</span>
      )}
      {item.choices && <span class="tag-label">One of</span>}
      {repeats(item) && <span class="tag-label">Repeats</span>}
      <span class="note">{item.problem ? "cannot be used" : item.value?.base}</span>
    </span>
  );
}

function Item({ top, item, isFound }: Props & { isFound?: boolean }): VNode {
  const { path } = item;
  const name = isFound ? path : item.kind === "attribute" ? `@${item.name}` : path.split("/").at(-1) || item.name;
  const [isOpen, setOpen] = useState(false);
  const [showsDetails, setShowsDetails] = useState(false);
  const [isAimedAt, setAimedAt] = useState(false);
  const row = useRef<HTMLDivElement>(null);
  const busyPaths = [
    ...addedPaths.value,
    ...links.value.keys(),
    ...openItems.value.slice(0, MOST_OPENED_FOR).map((open) => open.path),
  ];
  const holdsWork = !isFound && (path === "" || busyPaths.some((each) => isBelow(each, path)));
  const leadsToWanted = isWanted(path);
  useEffect(() => {
    if (holdsWork) setOpen(true);
  }, [holdsWork]);
  useEffect(() => {
    if (!leadsToWanted && (path !== "" || wantedPath.value === undefined)) return;
    setOpen(true);
    if (wantedPath.value !== path) return;
    wantedPath.value = undefined;
    (row.current?.querySelector("select") ?? row.current?.querySelector("button"))?.focus();
    row.current?.scrollIntoView({ block: "center" });
  }, [leadsToWanted, wantedPath.value]);

  const takesLink = item.value !== undefined && !item.problem;
  const dropping = takesLink && {
    onDragOver(event: DragEvent) {
      if (draggedColumn.value === undefined) return;
      event.preventDefault();
      setAimedAt(true);
    },
    onDragLeave: () => setAimedAt(false),
    onDrop(event: DragEvent) {
      setAimedAt(false);
      if (draggedColumn.value === undefined) return;
      event.preventDefault();
      setLink(path, draggedColumn.value);
    },
  };
  return (
    <li>
      <div ref={row} class={`tree-row ${isAimedAt ? "aimed-at" : ""}`} {...dropping}>
        <Expander name={path || name} isOpen={item.hasItems ? isOpen : undefined} onChange={setOpen} />
        <span class="item-name">
          <code>{name}</code>
          <Marks item={item} />
        </span>
        {takesLink && <LinkEditor item={item} />}
        <button
          class="icon-button"
          aria-label={`Details of ${path || name}`}
          aria-expanded={showsDetails}
          onClick={() => setShowsDetails(!showsDetails)}
        >
          <Icon name="sliders" />
        </button>
      </div>
      {showsDetails && <ItemDetails item={item} />}
      {isOpen && item.hasItems && <Children top={top} item={item} />}
    </li>
  );
}

/** Each further instance that has a link, such as `Line[2]`, is listed after its element. */
function withInstances(items: XsdItem[]): XsdItem[] {
  const paths = [...links.value.keys(), ...addedInstances.value];
  const own = new Set(items.map(({ path }) => path));
  return items.flatMap((item) => {
    const start = `${item.path}[`;
    const found = paths
      .filter((path) => path.startsWith(start))
      .map((path) => path.slice(0, path.indexOf("]", start.length) + 1));
    const others = [...new Set(found)]
      .filter((path) => path && !own.has(path))
      .sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
    return [item, ...others.map((path) => ({ ...item, path, required: false }))];
  });
}

interface ListProps {
  top: XsdInspection;
  loaded: Loaded<XsdInspection>;
  isFound?: boolean;
}

function List({ top, loaded: { value, problem }, isFound }: ListProps): VNode {
  const items = isFound ? (value?.items ?? []) : withInstances(value?.items ?? []);
  const [first, more] = useFirst(items, 60, items.findIndex(({ path }) => isWanted(path)) + 1);
  const remark = (): string | false => {
    if (problem) return sentence(problem.cause);
    if (!value) return "Loading…";
    if (items.length === 0) return "Nothing in the schema has such a name or path.";
    return value.truncated && "There are more. A longer search finds them.";
  };
  return (
    <ul class={isFound ? "flat" : undefined}>
      {first.map((item) => (
        <Item key={item.path} top={top} item={item} isFound={isFound} />
      ))}
      {(more || remark()) && <li class="hint remark">{more || remark()}</li>}
    </ul>
  );
}

function Children({ top, item: { path } }: Props): VNode {
  const loaded = useLoaded((signal) => (path ? querySchema({ path, depth: 1 }, signal) : undefined), [top, path]);
  return <List top={top} loaded={path ? loaded : { value: top }} />;
}

function Found({ top, text }: { top: XsdInspection; text: string }): VNode {
  return <List top={top} loaded={useLoaded((signal) => querySchema({ search: text }, signal), [top, text])} isFound />;
}

export function SchemaTree({ top }: { top: XsdInspection }): VNode {
  const text = search.value.trim();
  return (
    <div class="tree" role="group" aria-label="The schema's items">
      {text ? (
        <Found top={top} text={text} />
      ) : (
        <ul class="flat">
          <Item key={top.root} top={top} item={top.item!} />
        </ul>
      )}
    </div>
  );
}
