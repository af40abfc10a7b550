import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { formatNumber } from "../../words.js";
import { Icon, type IconName } from "./icon.js";

interface CardProps {
  title: string;
  /** The target of a message that names an option. */
  id?: string;
  class?: string;
  note?: ComponentChildren;
  tools?: ComponentChildren;
  isBusy?: boolean;
  children: ComponentChildren;
}

export function Card({ title, id, class: kind = "", note, tools, isBusy, children }: CardProps): VNode {
  const titleId = useId();
  return (
    <section id={id} tabIndex={-1} class={`card ${kind}`} aria-labelledby={titleId} aria-busy={isBusy}>
      <header>
        <h2 id={titleId}>{title}</h2>
        {note && <p class="note">{note}</p>}
        {tools && <div class="tools">{tools}</div>}
      </header>
      {children}
    </section>
  );
}

interface FoldProps {
  title: ComponentChildren;
  class?: string;
  note?: ComponentChildren;
  /** It opens once this is true, and then stays as the user leaves it. */
  opens?: boolean;
  children: ComponentChildren;
}

export function Fold({ title, class: kind = "", note, opens, children }: FoldProps): VNode {
  const element = useRef<HTMLDetailsElement>(null);
  useLayoutEffect(() => {
    if (opens) element.current!.open = true;
  }, [opens]);
  return (
    <details ref={element} class={`fold ${kind}`}>
      <summary>
        <Icon name="chevron" />
        {title}
        {note && <span class="note">{note}</span>}
      </summary>
      <div class="folded">{children}</div>
    </details>
  );
}

const TONES = { error: "alert", warning: "alert", info: "info", question: "question" } satisfies Record<
  string,
  IconName
>;

export function Banner({ tone, children }: { tone: keyof typeof TONES; children: ComponentChildren }): VNode {
  return (
    <div class={`banner ${tone}`} role={tone === "error" || tone === "question" ? "alert" : "status"}>
      <Icon name={TONES[tone]} />
      <div>{children}</div>
    </div>
  );
}

/** The first of a list that may have thousands of items, and a button for more while there are any. */
export function useFirst<Item>(items: Item[], step = 50, atLeast = 0): [Item[], VNode | false] {
  const [asked, setAsked] = useState(step);
  const count = Math.max(asked, atLeast);
  const more = items.length > count && (
    <button class="link more" onClick={() => setAsked(count + step)}>
      Show more ({formatNumber(items.length - count)} left)
    </button>
  );
  return [items.slice(0, count), more];
}

interface ExpanderProps {
  name: string;
  isOpen: boolean | undefined;
  onChange: (isOpen: boolean) => void;
}

/** In a tree. A leaf, whose `isOpen` is undefined, gets a gap of the same width. */
export function Expander({ name, isOpen, onChange }: ExpanderProps): VNode {
  if (isOpen === undefined) return <span class="expander" />;
  return (
    <button class="expander" aria-label={`Inside ${name}`} aria-expanded={isOpen} onClick={() => onChange(!isOpen)}>
      <Icon name="chevron" />
    </button>
  );
}
