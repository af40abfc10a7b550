import type { ComponentChildren, VNode } from "preact";
import { Icon } from "./icon.js";
import { Check } from "./inputs.js";

export interface ColumnRowProps {
  label: string;
  title: VNode;
  example: string | undefined;
  isKept: boolean;
  isFixed?: boolean;
  onKeep?: (isKept: boolean) => void;
  /** Its place among `count` that can be put in another order. */
  order?: { index: number; count: number; onMove: (by: number) => void };
  children: ComponentChildren;
}

function Mover({ label, index, count, onMove }: { label: string } & NonNullable<ColumnRowProps["order"]>): VNode {
  const button = (way: "up" | "down", by: number): VNode => {
    const isPossible = index >= 0 && index + by >= 0 && index + by < count;
    const move = ({ currentTarget }: { currentTarget: HTMLElement }): void => {
      if (isPossible) onMove(by);
      // An element that is moved in the page loses the focus.
      requestAnimationFrame(() => currentTarget.focus());
    };
    return (
      <button class="icon-button" aria-label={`Move ${label} ${way}`} aria-disabled={!isPossible} onClick={move}>
        <Icon name={way} />
      </button>
    );
  };
  return (
    <>
      {button("up", -1)}
      {button("down", 1)}
    </>
  );
}

/** A column in a table of columns: the box that keeps it, and then its cells. */
export function ColumnRow({ label, title, example, isKept, isFixed, onKeep, order, children }: ColumnRowProps): VNode {
  return (
    <tr class={isKept ? undefined : "left-out"}>
      <th scope="row">
        <div class="column-head">
          <Check
            label={`Include ${label}`}
            isChecked={isKept}
            disabled={isFixed || !onKeep}
            onChange={(isOn) => onKeep?.(isOn)}
          >
            <span class="titled">
              {title}
              <span class="note">{example?.slice(0, 80)}</span>
            </span>
          </Check>
          {order && <Mover label={label} {...order} />}
        </div>
      </th>
      {children}
    </tr>
  );
}
