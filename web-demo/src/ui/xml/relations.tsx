// A picture of the related tables: each is a box, below the one that its rows belong to.
import type { VNode } from "preact";
import type { InspectedElement } from "rowtree";
import { xmlTree } from "../../state/inspections.js";
import { recipe } from "../../state/recipes.js";
import { settings } from "../../state/session.js";
import { counted, listed } from "../../words.js";
import { Card, useFirst } from "../parts/layout.js";

interface Table {
  name: string;
  count?: number;
  columns: string[];
  below: Table[];
}

function tableOf(element: InspectedElement): Table {
  const table: Table = { name: element.name, count: element.count, columns: [], below: [] };
  const gather = ({ name, sample, attributes, children }: InspectedElement, path: string[]): void => {
    const headings = attributes.map((each) => (path.length > 0 ? `${path.join("/")}/@${each.name}` : each.name));
    table.columns.push(...headings, ...(sample ? [path.join("/") || name] : []));
    for (const child of children) {
      if (child.mostPerParent > 1) table.below.push(tableOf(child));
      else gather(child, [...path, child.name]);
    }
  };
  gather(element, []);
  return table;
}

function Boxes({ tables, parent }: { tables: Table[]; parent?: string }): VNode {
  const [first, more] = useFirst(tables);
  return (
    <ul>
      {first.map(({ name, count, columns, below }) => (
        <li>
          <div class="table-box">
            <strong>{name}</strong>{" "}
            <span class="note">
              {[count && counted(count, "row"), parent && `_parent is the _id in ${parent}`]
                .filter(Boolean)
                .join(" · ")}
            </span>
            <p class="note">{listed(columns, 6)}</p>
          </div>
          {below.length > 0 && <Boxes tables={below} parent={name} />}
        </li>
      ))}
      {more && <li>{more}</li>}
    </ul>
  );
}

export function Relations(): VNode {
  const { value: tree, isBusy } = xmlTree.value;
  const chosen = { ...(recipe.value?.options.tables as object | undefined), ...settings.value.tables };
  const columnsOf = (name: string): string[] =>
    recipe.value?.columns.filter(({ table }) => table === name).map((each) => each.name) ?? [];
  const named = Object.keys(chosen).map((name) => ({ name, columns: columnsOf(name), below: [] }));
  return (
    <Card title="Tables" class="preview" note={tree?.complete === false && "Of the first part"} isBusy={isBusy}>
      <div class="relations" role="group" aria-label="How the tables relate" tabIndex={0}>
        <Boxes tables={named.length > 0 || !tree ? named : [tableOf(tree.root)]} />
      </div>
    </Card>
  );
}
