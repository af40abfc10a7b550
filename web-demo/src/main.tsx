import { render } from "preact";
import { startEngine } from "./engine.js";
import { removeAbandonedFolders } from "./files/temporary.js";
import { isSite } from "./site.js";
import { App } from "./ui/app.js";

startEngine();
render(<App />, document.querySelector("#app")!);
void removeAbandonedFolders();
// Without one (over plain HTTP, or in some private windows) the page still works, though not offline.
if (isSite) navigator.serviceWorker?.register("offline.js").catch(() => {});
