// Compiled against the packed package: every function takes options and lists of sources that are written `as const`.
import * as rowtree from "rowtree";
import type * as email from "rowtree/email";

/** What `as const` makes of a literal of this type. */
type Const<Value> = Value extends Exclude<rowtree.SourceData, string> | Date | AbortSignal | Function
  ? Value
  : { readonly [Key in keyof Value]: Const<Value[Key]> };

type RefusingConst<Functions> = {
  [Name in keyof Functions]: Functions[Name] extends (...args: infer Args) => unknown
    ? Const<Args[1]> extends Args[1]
      ? never
      : Name
    : never;
}[keyof Functions];

const none = <_Names extends never>(): void => {};
// The options of fromUrl are fetch's own, and those of transformStream are another function's.
none<RefusingConst<Omit<typeof rowtree, "fromUrl" | "transformStream">>>();
none<RefusingConst<typeof email>>();
// @ts-expect-error The check can fail.
none<RefusingConst<{ call(source: string, options?: { nested?: { list: string[] } }): void }>>();

const sources = ["<a/>", "<b/>"] as const;
const flat = {
  nodePath: ["//a", "//b"],
  columns: [{ heading: "id", path: ["@id", "id"], fallbacks: ["."] }],
  pivot: [{ path: "tag", key: "@k" }],
  failOnWarning: ["CELLS_GUARDED"],
} as const;
rowtree.xmlToCsv(sources, flat);
rowtree.xmlToXlsx(sources, flat);
rowtree.readXml(sources, { ...flat, arrays: ["tag"] } as const);
rowtree.xmlToTables(sources, { tables: { a: { columns: ["@id"] } } } as const);
void rowtree.validateXml(sources, { schemas: { "a.xsd": "" } } as const);

const mapping = { root: "a", keys: { b: ["id"] }, tables: { c: { parent: "main", on: ["id"] } } } as const;
rowtree.generateXml([{ id: 1 }] as const, mapping);
rowtree.csvToXml(sources, { ...mapping, layout: "mapped" });
