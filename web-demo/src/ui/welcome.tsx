// The first screen.
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import notices from "../../../NOTICES.md";
import { isSite } from "../site.js";
import { receive, receiveText } from "../state/intake.js";
import { openSample, SAMPLES } from "../state/samples.js";
import { Icon, type IconName } from "./parts/icon.js";
import { FileButton } from "./parts/inputs.js";
import { Fold } from "./parts/layout.js";
import { Notice } from "./problems.js";
import { Tasks } from "./recipes.js";

function PasteBox({ onCancel }: { onCancel: () => void }): VNode {
  const [text, setText] = useState("");
  const box = useRef<HTMLTextAreaElement>(null);
  useEffect(() => box.current?.focus(), []);
  return (
    <div class="dropzone pasting">
      <label for="pasted">Paste CSV, XML, JSON or cells from a spreadsheet</label>
      {/* Some spelling checkers send the text to a server. */}
      <textarea id="pasted" ref={box} spellcheck={false} onInput={(event) => setText(event.currentTarget.value)} />
      <div class="tools">
        <button class="button" onClick={onCancel}>
          Cancel
        </button>
        <button class="button primary" disabled={!text.trim()} onClick={() => void receiveText(text)}>
          Use this text
        </button>
      </div>
    </div>
  );
}

function DropZone(): VNode {
  const [isPasting, setPasting] = useState(false);
  if (isPasting) return <PasteBox onCancel={() => setPasting(false)} />;
  return (
    <div class="dropzone">
      <span class="badge-icon">
        <Icon name="file" />
      </span>
      <FileButton class="button primary large" multiple onFiles={receive}>
        Choose files
      </FileButton>
      <p>
        <span class="with-pointer">or drop them here, </span>
        <FileButton class="link" isForFolder onFiles={receive}>
          choose a folder
        </FileButton>{" "}
        or{" "}
        <button class="link" onClick={() => setPasting(true)}>
          paste text
        </button>
      </p>
    </div>
  );
}

function Fact({ icon, title, children }: { icon: IconName; title: string; children: ComponentChildren }): VNode {
  return (
    <li>
      <h2>
        <Icon name={icon} />
        {title}
      </h2>
      <p>{children}</p>
    </li>
  );
}

export function Welcome(): VNode {
  return (
    <main class="welcome">
      <h1>Convert between CSV, Excel, XML and JSON</h1>
      <p class="lead">Right here in your browser. Nothing is uploaded.</p>
      <Notice />
      <DropZone />
      <Tasks />
      <section class="samples" aria-labelledby="samples-title">
        <h2 id="samples-title">No file at hand? Try a sample</h2>
        <div>
          {SAMPLES.map((sample) => (
            <button key={sample.label} class="tile" onClick={() => void openSample(sample)}>
              <strong>{sample.label}</strong> <span>{sample.hint}</span>
            </button>
          ))}
        </div>
      </section>
      <ul class="facts">
        <Fact icon="lock" title="Private">
          Your device does all the work. There is no account, no server and no tracking.
        </Fact>
        <Fact icon="bolt" title="Any size">
          Files are read piece by piece, so gigabytes convert as surely as ten rows.
        </Fact>
        <Fact icon="offline" title="Works offline">
          {isSite ? (
            <>
              After one visit it needs no network. You can also{" "}
              <a href="rowtree.html" download="rowtree.html">
                keep it as one file
              </a>
              .
            </>
          ) : (
            "This one file is the whole program. Copy it to any computer."
          )}
        </Fact>
      </ul>
      <Fold class="bare notices" title="Licences of the code that this page holds">
        <pre class="code wrapped">{notices}</pre>
      </Fold>
    </main>
  );
}
