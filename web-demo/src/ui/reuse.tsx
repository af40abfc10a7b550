// The same job for next time: as a settings file, a command and a script.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { commandOf, mixesEncodings, needsConfig, scriptOf, SETTINGS_FILE } from "../job/code.js";
import { job } from "../state/job.js";
import { openSettings } from "../state/intake.js";
import { files } from "../state/session.js";
import { saveSettings } from "../state/settings-file.js";
import { Code } from "./parts/code.js";
import { FileButton } from "./parts/inputs.js";
import { Card, Fold } from "./parts/layout.js";

function Snippet({ title, text, hint }: { title: string; text: string; hint?: string }): VNode {
  const [copied, setCopied] = useState<string>();
  return (
    <div class="snippet">
      <header>
        <h3>{title}</h3>
        {hint && <p class="note">{hint}</p>}
        {isSecureContext && (
          <button
            class="button small"
            onClick={() => void navigator.clipboard.writeText(text).then(() => setCopied(text))}
          >
            {copied === text ? "Copied" : "Copy"}
          </button>
        )}
      </header>
      <Code label={title} text={text} />
    </div>
  );
}

export function Reuse(): VNode {
  const tools = (
    <>
      <button class="button small" onClick={saveSettings}>
        Save settings
      </button>
      <FileButton class="button small" accept=".json" onFiles={([file]) => openSettings(file)}>
        Load settings
      </FileButton>
    </>
  );
  const { mainSchema } = job.value.settings;
  const where = mainSchema ? `Run it in the folder of ${mainSchema}, with your file there.` : undefined;
  const hint = [
    where,
    needsConfig(job.value, files.value) && `Save the settings as ${SETTINGS_FILE} beside your file.`,
    mixesEncodings(job.value, files.value) && "The command takes one encoding for all files, so use the JavaScript.",
  ]
    .filter(Boolean)
    .join(" ");
  return (
    <Card title="For next time" note="Keep these choices for another file." tools={tools}>
      <Fold title="The same as a command or in JavaScript">
        <Snippet title="Command" text={commandOf(job.value, files.value)} hint={hint} />
        <Snippet title="JavaScript" text={scriptOf(job.value, files.value)} hint={where} />
      </Fold>
    </Card>
  );
}
