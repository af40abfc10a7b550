import { gzipSync } from "node:zlib";
import { expect, test } from "@jest/globals";
import { readCsv } from "rowtree";
import { fromEmail } from "rowtree/email";
import { failureOf, folderWith, inChunks, rowtree } from "../support/index.js";
import { message } from "./message.js";

const MESSAGE = message({
  subject: "Bücher, week 1",
  body: "a;b\r\n1;é",
  attachments: [
    { name: "Bücher.CSV", content: Buffer.from("\uFEFFtitle\nÜber\n", "utf16le") },
    { name: "../../prices.csv.gz", content: gzipSync("price\n5\n"), type: "application/gzip" },
    { name: "logo.png", content: "picture", type: "image/png", disposition: "inline" },
    { name: "smime.p7s", content: "signature", type: "application/pkcs7-signature" },
    { content: "x\n1\n" },
  ],
});
const namesIn = async (...args) => (await fromEmail(...args)).map(({ name }) => name);

test("attachments are named sources, byte for byte, without logos and signatures", async () => {
  const sources = await fromEmail(inChunks(MESSAGE, 7));
  expect(sources.map(({ name }) => name)).toEqual(["Bücher.CSV", "prices.csv.gz", "attachment-5"]);
  const tables = await Promise.all(sources.map((source) => readCsv(source).toArray()));
  expect(tables).toEqual([[{ title: "Über" }], [{ price: "5" }], [{ x: "1" }]]);
  expect(sources[0].message).toEqual({
    from: "feed@shop.example",
    subject: "Bücher, week 1",
    date: "2027-01-04T09:00:00.000Z",
  });
});

test.each([
  [{ attachmentName: "*.csv" }, ["Bücher.CSV"]],
  [{ attachmentName: "bu\u0308cher.csv" }, ["Bücher.CSV"]],
  [{ attachmentName: "p*.csv*" }, ["prices.csv.gz"]],
  [{ attachmentName: "logo*o.png" }, []],
  [{ attachmentName: /\.(png|gz)$/g }, ["prices.csv.gz", "logo.png"]],
  [{ useBody: true, from: "*@SHOP.example", subject: "BÜCHER" }, ["body.txt"]],
  [{ from: "Shop" }, []],
  [{ subject: "week 2" }, []],
])("the filter %p gives %p", async (filter, names) => {
  expect(await namesIn(MESSAGE, filter)).toEqual(names);
});

test("the body is read in the character set that it declares", async () => {
  const latin = (charset) =>
    Buffer.from(`Subject: x\nContent-Type: text/plain; charset=${charset}\n\na,b\n1,\xE9\n`, "latin1");
  const [body] = await fromEmail(latin("iso-8859-1"), { useBody: true });
  expect(await readCsv(body).toArray()).toEqual([{ a: "1", b: "é" }]);
  expect((await failureOf(fromEmail(latin("utf-8"), { useBody: true }))).code).toBe("SOURCE_MAIL_FORMAT");
});

test("Windows-1252 has its € and its quotes, whatever this Node's TextDecoder makes of them", async () => {
  const raw = Buffer.from("Subject: x\nContent-Type: text/plain; charset=windows-1252\n\na\n\x80\x93\n", "latin1");
  expect(await fromEmail(raw, { useBody: true })).toMatchObject([{ data: "a\n€“\n" }]);
});

test("the body leaves out an HTML part beside it", async () => {
  const html = { content: "<p>Sent from my phone", type: "text/html", disposition: "inline" };
  const [body] = await fromEmail(message({ body: "a\r\n1", attachments: [html] }), { useBody: true });
  expect(body.data).toBe("a\n1\n");
});

test.each([
  ["windows-1252", "a\n\x80\n", {}, "€"],
  ["us-ascii", "a\n\xC3\xA9\n", {}, "é"],
  ["utf-8", "a\n\x80\n", { encoding: "windows-1252" }, "€"],
])("an attachment's charset %s is used, unless `encoding` overrules it", async (charset, bytes, options, a) => {
  const attachment = { name: "a.csv", content: Buffer.from(bytes, "latin1"), type: `text/csv; charset=${charset}` };
  const [source] = await fromEmail(message({ attachments: [attachment] }));
  expect(await readCsv(source, options).toArray()).toEqual([{ a }]);
});

test.each([
  ["Content-Type: text/csv; name=a.csv\nContent-Transfer-Encoding: x-uuencode", {}],
  ["Content-Type: text/csv; name=a.csv", {}],
  ["Content-Type: text/plain", { useBody: true }],
])("a uuencoded file is refused: %j", async (headers, filter) => {
  const error = await failureOf(fromEmail(`${headers}\n\nbegin 644 a.csv\n$80HQ"@\`\`\n\`\nend\n`, filter));
  expect(error).toMatchObject({ code: "SOURCE_MAIL_FORMAT", reason: expect.stringContaining("uuencoded") });
});

test("an attachment that is not UTF-8, and does not say so, needs its encoding", async () => {
  const [source] = await fromEmail(
    message({ attachments: [{ name: "a.csv", content: Buffer.from("a\n\xE9\n", "latin1") }] }),
  );
  expect((await failureOf(readCsv(source).toArray())).option).toBe("encoding");
  expect(await readCsv(source, { encoding: "latin1" }).toArray()).toEqual([{ a: "é" }]);
});

test.each([
  [MESSAGE.slice(0, -20), {}, "SOURCE_MAIL_FORMAT"],
  ["a,b\n1,2\n", {}, "SOURCE_MAIL_FORMAT"],
  [MESSAGE, { maxBufferedBytes: 100 }, "LIMIT_BUFFERED_BYTES"],
  [MESSAGE, { useBody: true, attachmentName: "a" }, "OPTION_INVALID"],
  [MESSAGE, { attachment: "a" }, "OPTION_UNKNOWN"],
])("bad input %# is refused", async (source, filter, code) => {
  expect((await failureOf(fromEmail(source, filter))).code).toBe(code);
});

test("the command reads an .eml file, or a message on standard input", () => {
  const cwd = folderWith({ "in.eml": MESSAGE });
  const run = (args, input) => rowtree(args.split(" "), { cwd, input });
  expect(run("read-csv in.eml --attachment-name *.csv").stdout).toBe('{"title":"Über"}\n');
  expect(run("read-csv --use-body", MESSAGE).stdout).toBe('{"a":"1","b":"é"}\n');
  expect(run("csv-to-xml in.eml").stdout.match(/<File>/g)).toHaveLength(3);
  expect(run("read-csv in.eml --subject other")).toMatchObject({
    status: 1,
    stderr: "rowtree: error: in.eml: the message has no attachment that fits\n",
  });
  expect(run("csv-to-xml in.eml -o in.eml").status).toBe(2);
});

test("a message that was forwarded as an attachment stands for its own attachments", async () => {
  const forwarded = (content) => message({ attachments: [{ name: "fwd.eml", content, type: "message/rfc822" }] });
  const inner = message({ attachments: [{ name: "stock.csv", content: "sku\nL-014\n" }] });
  const [source] = await fromEmail(forwarded(forwarded(inner)));
  expect([source.name, await readCsv(source).toArray()]).toEqual(["stock.csv", [{ sku: "L-014" }]]);
  expect(await namesIn(forwarded(inner), { attachmentName: "*.csv" })).toEqual(["stock.csv"]);
  expect(await namesIn(forwarded(inner), { attachmentName: "*.eml" })).toEqual(["fwd.eml"]);
  expect(await namesIn(`Content-Type: message/rfc822\n\n${inner}`, { attachmentName: "*" })).toEqual(["stock.csv"]);
  const deep = Array.from({ length: 11 }).reduce((content) => forwarded(content), inner);
  expect((await failureOf(fromEmail(deep))).code).toBe("SOURCE_MAIL_FORMAT");
});

test("a filter finds a Windows-1252 subject, and a name with a slash", async () => {
  const attachments = [{ name: "Prices 01/2027.csv", content: "a\n1\n" }];
  const sent = message({ attachments }).replace(/^Subject: .*/m, "Subject: =?windows-1252?Q?Stock_=96_5_=80?=");
  const sources = await fromEmail(sent, { subject: "– 5 €", attachmentName: "Prices 01/*.csv" });
  expect(sources.map((source) => source.message.subject)).toEqual(["Stock – 5 €"]);
});

const TABLE = `amount\n${"1234.56\n".repeat(40)}`;
const onePart = (encoding, body) =>
  `From: a@shop.example\r\nContent-Type: text/csv\r\nContent-Disposition: attachment; filename=a.csv\r\n` +
  `Content-Transfer-Encoding: ${encoding}\r\n\r\n${body}`;
const forwarding = (content) => message({ attachments: [{ name: "inner.eml", type: "message/rfc822", content }] });
const inBase64 = onePart("base64", `${btoa(TABLE).replace(/.{76}/g, "$&\r\n")}\r\n`);

test.each([
  ["of one part", onePart("7bit", TABLE), (sent) => sent],
  ["of one part in Base64", inBase64, (sent) => sent],
  ["that is forwarded", message({ attachments: [{ name: "a.csv", content: TABLE }] }), forwarding],
  ["of one part that is forwarded", inBase64, forwarding],
])("a message %s is read whole, and refused when it is cut", async (_, sent, wrap) => {
  const [source] = await fromEmail(wrap(sent));
  expect(await readCsv(source).toArray()).toHaveLength(40);
  expect(await failureOf(fromEmail(wrap(sent.slice(0, -27))))).toMatchObject({
    code: "SOURCE_MAIL_FORMAT",
    reason: expect.stringContaining("cut short"),
  });
});
