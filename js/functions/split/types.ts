import type { RowtreeError } from "../../base/errors.js";

/** An element of the context. Its children, and the next steps of a path through it, stand under their names. */
export type ContextElement = {
  /** Absent if it has none. */
  attributes?: Record<string, string>;
  /** Absent for an ancestor of the node, and for an element that holds only elements. */
  value?: string;
} & { [name: string]: ContextElement | undefined };

export interface XmlItem {
  /** With `elementIdentifier`, if the node has that value. */
  identifier?: string;
  /** With `contextPaths`. */
  context?: Record<string, ContextElement | undefined>;
  /** XML that parses alone. */
  node: string;
}

export interface ProcessOptions {
  /** The item fails if this throws, rejects or gives `{ success: false }`. */
  onProcess: (item: XmlItem) => unknown;
  /** Gets each failure. It is awaited, and its own failure is only logged. */
  onException?: (error: unknown, item: XmlItem, identifier: string | undefined) => unknown;
  /** The maximum number of nodes that are handled at once. By default 1. */
  concurrency?: number;
  /** With false, broken XML ends the run with the counts so far and `error`, and does not reject. */
  failOnError?: boolean;
  /** A path in the node, whose value `onException` gets. */
  elementIdentifier?: string;
}

export interface ProcessResult {
  total: number;
  success: number;
  failed: number;
  /** Why reading stopped early, with `failOnError: false`. */
  error?: RowtreeError;
}
