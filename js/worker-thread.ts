// "rowtree/worker-thread" in browsers: the script of the workers that "rowtree/worker" starts.
import type { Message } from "./worker/link.js";
import { serve } from "./worker/serve.js";

const receive = serve((message, transfer) => postMessage(message, { transfer }));
addEventListener("message", (event: MessageEvent<Message>) => receive(event.data));
addEventListener("messageerror", () => {
  throw new Error("a message to it could not be read");
});
