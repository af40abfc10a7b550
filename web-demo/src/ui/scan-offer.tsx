import type { VNode } from "preact";
import { csvInspection, xmlTree } from "../state/inspections.js";
import { format, scansWholeFile, shown } from "../state/session.js";

/** For an editor that may lack what occurs only late in a large file. */
export function ScanOffer({ what }: { what: string }): VNode | null {
  const isXml = format.value === "xml";
  if (scansWholeFile.value) {
    return (isXml ? xmlTree : csvInspection).value.isBusy ? <p class="card-note">Reading the whole file…</p> : null;
  }
  if ((isXml ? xmlTree.value.value?.complete : shown.value?.start.isWhole) !== false) return null;
  return (
    <p class="card-note">
      {what} from the first part of the file.{" "}
      <button class="link" onClick={() => (scansWholeFile.value = true)}>
        Look through all of it
      </button>
    </p>
  );
}
