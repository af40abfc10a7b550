// Uses of the library that the command cannot show: program.js NAME [ARGUMENT...]. Each fails if its result is wrong.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { csvToXml, readCsv, splitXml, xmlToCsv } from "rowtree";
import { fromFile } from "rowtree/node";

const drain = (conversion) => conversion.writeTo(() => {});

async function* repeated(before, piece, count, after = "") {
  yield Buffer.from(before);
  const bytes = Buffer.from(piece);
  for (let done = 0; done < count; done++) yield bytes;
  yield Buffer.from(after);
}

const TOKENS = {
  cell: [csvToXml, 'a,b\n1,"', '"\n'],
  attribute: [xmlToCsv, '<r><e a="', '"/></r>'],
  comment: [xmlToCsv, "<r><e>1<!--", "--></e></r>"],
  "CDATA section": [xmlToCsv, "<r><e><![CDATA[", "]]></e></r>"],
};

/** Every way for a conversion to end. */
const ENDINGS = [
  (path) => drain(csvToXml(fromFile(path))),
  (path) => assert.rejects(drain(xmlToCsv(fromFile(path)))),
  (path) => assert.rejects(readCsv(fromFile(path), { onWarning: assert.fail }).toArray()),
  async (path) => {
    const stopping = new AbortController();
    await assert.rejects(csvToXml(fromFile(path), { signal: stopping.signal }).writeTo(() => stopping.abort()));
  },
  (path) => readCsv(fromFile(path))[Symbol.asyncIterator]().next(),
];

const programs = {
  async "slow-handler"(path) {
    let count = 0;
    const onProcess = () => (++count % 1000 === 0 ? sleep(1) : undefined);
    const { success } = await splitXml(fromFile(path), { nodePath: "//entry" }).process({ onProcess, concurrency: 2 });
    assert.equal(success, count);
  },
  async "long-token"(kind, megabytes) {
    const [convert, before, after] = TOKENS[kind];
    const conversion = convert(repeated(before, "x".repeat(1000), 1000 * Number(megabytes), after));
    await drain(conversion);
    assert.equal((await conversion.report).status, "done");
  },
  async "slow-rejects"(thousands) {
    let count = 0;
    const onRejected = () => (++count % 1000 === 0 ? sleep(1) : undefined);
    const source = repeated("a,b\n", "1,2,3\n".repeat(1000), Number(thousands), "1,2\n");
    const records = readCsv(source, { delimiter: ",", onInvalidRow: "warn", onRejected });
    assert.equal((await records.toArray()).length, 1);
    assert.deepEqual([count, (await records.report).rowsRejected], [thousands * 1000, thousands * 1000]);
  },
  async endings(path, count) {
    const descriptors = readdirSync("/dev/fd").length;
    for (let done = 0; done < Number(count); done++) {
      await ENDINGS[done % ENDINGS.length](path);
      await nextTurn();
    }
    for (let round = 0; round < 3; round++) await sleep(10).then(() => globalThis.gc());
    assert.equal(readdirSync("/dev/fd").length, descriptors);
  },
};

const [name, ...args] = process.argv.slice(2);
await programs[name](...args);
