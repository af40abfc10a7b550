// One script serves both kinds of worker, so that the package is in it once.
import { serveExport } from "./export.js";
import { EXPORT_THREAD } from "./messages.js";

if (self.name === EXPORT_THREAD) serveExport();
else void import("rowtree/worker-thread");
