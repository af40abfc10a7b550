// What each bundler builds: the same conversions on the main thread and on a worker.
import * as direct from "rowtree";
import * as worker from "rowtree/worker";

async function convertWith({ csvToXml, fromUrl, readCsv, runTask, xmlToCsv }) {
  const file = new File(["id,name\n1,Café\n"], "in.csv");
  const gzipped = file.stream().pipeThrough(new CompressionStream("gzip"));
  const { output } = await runTask({ name: "file-conversion-csv-to-xml", inputParameters: { file } });
  return {
    roundTrip: await xmlToCsv(csvToXml(file, { layout: "records" }), { nodePath: "//row" }).text(),
    gzipped: await readCsv(gzipped).toArray(),
    fetched: await readCsv(fromUrl("served.csv")).toArray(),
    task: output.file.name,
  };
}

globalThis.convert = async () => ({ direct: await convertWith(direct), worker: await convertWith(worker) });
