import type { VNode } from "preact";
import { findAllRecordTypes, typeSearch } from "../state/fields.js";
import { fullTable, scanFraction, xmlTree } from "../state/inspections.js";
import { format, scansWholeFile, shown } from "../state/session.js";

/** For an editor that may lack what occurs only late in a large file. */
export function ScanOffer({ what }: { what: string }): VNode | null {
  const isXml = format.value === "xml";
  const isScanning = isXml
    ? scansWholeFile.value && (xmlTree.value.isBusy || fullTable.value.isBusy)
    : typeSearch.value;
  if (isScanning) {
    return (
      <p class="card-note scanning">
        Reading the whole file… <progress aria-label="Reading the whole file" value={scanFraction.value ?? 0} />
        <button class="link" onClick={() => (isXml ? (scansWholeFile.value = false) : typeSearch.value?.abort())}>
          Stop looking
        </button>
      </p>
    );
  }
  if (scansWholeFile.value || (isXml ? xmlTree.value.value?.complete : shown.value?.start.isWhole) !== false)
    return null;
  const begin = (): void => {
    scanFraction.value = 0;
    if (isXml) scansWholeFile.value = true;
    else void findAllRecordTypes();
  };
  return (
    <p class="card-note">
      {what} from the first part of the file.{" "}
      <button class="link" onClick={begin}>
        Look through all of it
      </button>
    </p>
  );
}
