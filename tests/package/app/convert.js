// What each bundler builds: the same conversions on the main thread and on a worker.
import * as direct from "rowtree";
import * as worker from "rowtree/worker";

const schemas = {
  "shop.xsd": `<schema xmlns="http://www.w3.org/2001/XMLSchema">
    <element name="Shop"><complexType><attribute name="name" type="string"/></complexType></element>
  </schema>`,
};

async function convertWith({ csvToXml, fromUrl, fromZip, inspectXsd, readCsv, runTask, writeXlsx, xmlToCsv }) {
  const file = new File(["id,name\n1,Café\n"], "in.csv");
  const gzipped = file.stream().pipeThrough(new CompressionStream("gzip"));
  const { output } = await runTask({ name: "file-conversion-csv-to-xml", inputParameters: { file } });
  // Large enough to be packed in several chunks, and to be spooled when it is read as a stream.
  const rows = Array.from({ length: 50_000 }, (_, id) => ({ id, name: `Café ${Math.sin(id)}` }));
  const workbook = await writeXlsx(rows).blob();
  const isSame = async (source) =>
    JSON.stringify(await readCsv(source, { types: "detect" }).toArray()) === JSON.stringify(rows);
  const damaged = new Uint8Array(await workbook.arrayBuffer());
  damaged[damaged.length >> 1] ^= 1;
  return {
    workbook: [workbook.size > 2 ** 20, await isSame(workbook), await isSame(workbook.stream())],
    damaged: await isSame(damaged).catch(({ code }) => code),
    members: (await fromZip(workbook, { entry: "sheet*.xml" })).map(({ name }) => name),
    roundTrip: await xmlToCsv(csvToXml(file, { layout: "records" }), { nodePath: "//row" }).text(),
    gzipped: await readCsv(gzipped).toArray(),
    fetched: await readCsv(fromUrl("served.csv")).toArray(),
    bySchema: await csvToXml(file, { layout: "schema", schemas, links: { "@name": "name" } }).text(),
    posted: await readCsv(new Request("upload", { method: "POST", body: "id\n3\n" })).toArray(),
    items: (await inspectXsd(schemas)).items.map(({ path }) => path),
    picture: await readCsv(Uint8Array.of(0xff, 0xd8, 0xff, 0xe0, 0, 0))
      .toArray()
      .catch(({ code }) => code),
    task: output.file.name,
  };
}

globalThis.convert = async () => ({ direct: await convertWith(direct), worker: await convertWith(worker) });
