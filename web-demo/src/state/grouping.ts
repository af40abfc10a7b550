// A flat list as one element for each value of a column. That is a mapping, which the user can then edit.
import { xmlNameOf } from "../job/placements.js";
import { omit } from "../job/settings.js";
import { allSettings, notice, setTarget, undo } from "./session.js";

export function groupBy(key: string, columns: string[]): void {
  const chosen = omit(allSettings.value, ["hierarchy", "sample", "mainSchema", "when", "documents"]);
  const { rootName = "rows", recordName = "row" } = chosen as { rootName?: string; recordName?: string };
  const rowElement = `group/${recordName}`;
  const links = new Map([[`group/${xmlNameOf(key)}`, key]]);
  for (const column of columns.filter((each) => each !== key)) {
    let path = `${rowElement}/${xmlNameOf(column)}`;
    while (links.has(path)) path += "_";
    links.set(path, column);
  }
  const mapping = { root: rootName, links: Object.fromEntries(links), keys: { group: [key] }, rowElement };
  setTarget("schema", { ...chosen, ...mapping }, { schemas: [] });
  notice.value = {
    cause: `The rows are grouped by ${key}. Under Links you can change where each column goes.`,
    offer: { label: "Undo", act: undo },
  };
}
