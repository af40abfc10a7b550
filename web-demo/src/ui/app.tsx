import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import logo from "../../icon.svg";
import { isRunning } from "../state/exporting.js";
import { receive, receivePasted, receiveText } from "../state/intake.js";
import { files, undo } from "../state/session.js";
import { Icon } from "./parts/icon.js";
import { Welcome } from "./welcome.js";
import { Workspace } from "./workspace.js";

function isInTextBox({ target }: Event): boolean {
  return Boolean((target as Element).closest?.("input[type=text], input[type=search], textarea"));
}

function takeUndoKey(event: KeyboardEvent): void {
  const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
  if (!isUndo || isInTextBox(event) || isRunning.value) return;
  event.preventDefault();
  undo();
}

function takePaste(event: ClipboardEvent): void {
  const pasted = [...(event.clipboardData?.files ?? [])];
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (isInTextBox(event)) return;
  // Beside copied cells, a spreadsheet puts a picture of them.
  if (pasted.some(({ type }) => !type.startsWith("image/"))) receivePasted(() => receive(pasted));
  else if (text.trim()) receivePasted(() => receiveText(text));
}

/** The whole window takes files, by drop and by paste. Says whether some are held over it. */
function useIntake(): boolean {
  const [depth, setDepth] = useState(0);
  useEffect(() => {
    const ending = new AbortController();
    const onDrag = (
      type: "dragenter" | "dragleave" | "dragover" | "drop",
      act?: (data: DataTransfer) => void,
    ): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        act?.(event.dataTransfer);
      };
      window.addEventListener(type, listener, { signal: ending.signal });
    };
    onDrag("dragenter", () => setDepth((now) => now + 1));
    onDrag("dragleave", () => setDepth((now) => Math.max(0, now - 1)));
    onDrag("dragover");
    onDrag("drop", (data) => {
      setDepth(0);
      const entries = [...data.items].filter(({ kind }) => kind === "file").map((item) => item.webkitGetAsEntry());
      void receive([...data.files].map((file, at) => (entries[at]?.isDirectory ? entries[at] : file)));
    });
    window.addEventListener("paste", takePaste, { signal: ending.signal });
    window.addEventListener("keydown", takeUndoKey, { signal: ending.signal });
    return () => ending.abort();
  }, []);
  return depth > 0;
}

export function App(): VNode {
  const isHeldOver = useIntake();
  return (
    <>
      <header class="masthead">
        <span class="brand">
          <img src={logo} alt="" width={26} height={26} />
          rowtree
        </span>
        <span class="promise">
          <Icon name="lock" />
          Your files stay on this device
        </span>
      </header>
      {files.value.length > 0 ? <Workspace /> : <Welcome />}
      {isHeldOver && !isRunning.value && (
        <div class="drop-cover" aria-hidden="true">
          Drop to open
        </div>
      )}
    </>
  );
}
