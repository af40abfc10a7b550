// "rowtree/worker-thread" in Node: the script of the workers that "rowtree/worker" starts.
import { parentPort } from "node:worker_threads";
import { serve } from "./worker/serve.js";

const port = parentPort;
if (!port) throw new Error('"rowtree/worker-thread" is the script of a worker; import "rowtree/worker" to use it');
const receive = serve((message, transfer) => port.postMessage(message, transfer));
port.on("message", receive);
port.on("messageerror", (error) => {
  throw error;
});
