import type { ComponentChildren, VNode } from "preact";
import { Check } from "./inputs.js";

interface ColumnRowProps {
  label: string;
  title: VNode;
  example: string | undefined;
  isKept: boolean;
  isFixed?: boolean;
  onKeep: (isKept: boolean) => void;
  children: ComponentChildren;
}

/** A column in a table of columns: the box that keeps it, and then its cells. */
export function ColumnRow({ label, title, example, isKept, isFixed, onKeep, children }: ColumnRowProps): VNode {
  return (
    <tr class={isKept ? undefined : "left-out"}>
      <th scope="row">
        <Check label={`Include ${label}`} isChecked={isKept} disabled={isFixed} onChange={onKeep}>
          <span class="titled">
            {title}
            <span class="note">{example?.slice(0, 80)}</span>
          </span>
        </Check>
      </th>
      {children}
    </tr>
  );
}
