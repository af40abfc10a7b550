export interface XsdInspection {
  /** The elements that a document is likely to start with. Each name is a value for the option `root`. */
  roots: XsdRoot[];
  /** All the elements of the main schema's namespace that `root` may name, the likely ones included. */
  globalElements: string[];
  /** The root that was given, or the only one. Null when there are several and `root` names none. */
  root: string | null;
  /** The item at `path`; the root's own path is "". Null when `root` is. */
  item: XsdItem | null;
  /** The attributes and then the child elements of `item`, in the schema's order; or what `search` found. */
  items: XsdItem[];
  /** Items were left out, because of `maxItems` or because a search gave up. */
  truncated: boolean;
  /** Such as an imported schema that was not given. */
  warnings: string[];
}

export interface XsdRoot {
  name: string;
  namespace: string;
  documentation?: string;
}

export interface XsdItem {
  kind: "element" | "attribute" | "wildcard";
  /** The local name; `*` for a wildcard. */
  name: string;
  /** The key to use in `links`, and the `path` that lists this item's own items. */
  path: string;
  /** Empty when the name is in no namespace. */
  namespace: string;
  /** How often it may occur in its parent, the groups around it counted in. Null is unbounded. */
  minOccurs: number;
  maxOccurs: number | null;
  /** Every instance of the parent must have it. Never true of a choice's branch. */
  required: boolean;
  /** The local name of its type, unless that is anonymous. */
  type?: string;
  /** Present when the item holds text, and so can be linked to a column. */
  value?: XsdValue;
  /** It has attributes or child elements. */
  hasItems: boolean;
  /** Those items, when `depth` reaches them. */
  items?: XsdItem[];
  /** The choices that it lies in, outermost first. A substitution group counts as one. */
  choices?: XsdChoice[];
  /** The values that a link to its `@xsi:type` may take, when there is more than its declared type. */
  xsiTypes?: string[];
  /** Its type is abstract, so it needs an `@xsi:type`. */
  abstract?: true;
  /** It exists only when its parent's `@xsi:type` is one of these. */
  onlyForTypes?: string[];
  /** The name of the element in whose place it may stand. */
  substitutes?: string;
  nillable?: true;
  fixed?: string;
  default?: string;
  documentation?: string;
  /** Why it cannot be used: its type is in a missing schema, say. */
  problem?: string;
}

export interface XsdChoice {
  /** Tells the choices of one parent apart, from 1. */
  id: number;
  /** From 1. */
  branch: number;
  /** One of the branches must be present. */
  required: boolean;
  /** The choice is made several times over, so its branches may appear together. */
  repeats: boolean;
}

/** A simple type, with the facets that it has or inherits. */
export interface XsdValue {
  /** The nearest built-in type, such as `string`, `positiveInteger` or `date`; or else `list` or `union`. */
  base: string;
  /** A list's item type, or a union's members. */
  members?: XsdValue[];
  enumeration?: string[];
  /** In XSD's dialect. A value must match them all. */
  patterns?: string[];
  minLength?: number;
  maxLength?: number;
  totalDigits?: number;
  fractionDigits?: number;
  minInclusive?: string;
  minExclusive?: string;
  maxInclusive?: string;
  maxExclusive?: string;
}
