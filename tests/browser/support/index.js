// Real browsers, and a server for them to visit. Benchmarks use this too, so it needs nothing of Jest.
import { chromium } from "playwright-core";
import { which } from "../../../scripts/lib/shell.js";

export { serve } from "../../../scripts/lib/serve.js";

function chromiumOptions() {
  const executablePath = which("chromium") ?? which("google-chrome");
  if (!executablePath) throw new Error("neither chromium nor google-chrome is on PATH");
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  return { executablePath, args };
}

/** A Playwright Browser. Its contexts are private windows, which keep the origin's files in memory. */
export function launchChromium() {
  return chromium.launch(chromiumOptions());
}

/** A Playwright BrowserContext whose profile is on disk, in `folder`. */
export function launchChromiumProfile(folder, options) {
  return chromium.launchPersistentContext(folder, { ...chromiumOptions(), ...options });
}

const firefoxPath = which("firefox-esr") ?? which("firefox");

/** In CI a missing Firefox is a failure. */
export const testsFirefox = Boolean(process.env.CI || firefoxPath);

/** A Puppeteer Browser: Playwright drives only its own build of Firefox. */
export async function launchFirefox(preferences) {
  if (!firefoxPath) throw new Error("neither firefox-esr nor firefox is on PATH");
  const { launch } = await import("puppeteer-core");
  return launch({ browser: "firefox", executablePath: firefoxPath, extraPrefsFirefox: preferences, timeout: 120_000 });
}
