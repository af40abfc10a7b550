import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { inspect } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "@jest/globals";
import { readCsv } from "rowtree";
import { fromMailbox } from "rowtree/email";
import { httpServer } from "../sources/http-server.js";
import { failureOf, folderWith, startRowtree } from "../support/index.js";
import { PASSWORD, startDovecot } from "./dovecot.js";
import { message } from "./message.js";

const mail = (subject, content = "a\n1\n", more = {}) =>
  message({ subject, attachments: [{ name: `${subject}.csv`, content }], ...more });
const markedByAnother = [mail("marked"), ["\\Deleted"]];
const namesIn = async (options) => (await fromMailbox(options)).map(({ name }) => name);
const confirmAll = (sources) => Promise.all(sources.map((source) => source.confirm()));

let server;
/** It offers neither TLS nor UIDPLUS. */
let oldServer;
beforeAll(async () => {
  server = await startDovecot();
  oldServer = await startDovecot("ssl = no\nimap_capability = IMAP4rev1");
});
afterAll(() => Promise.all([server?.stop(), oldServer?.stop()]));

describe("fromMailbox", () => {
  test("gives the matching attachments, oldest first, and changes nothing", async () => {
    const impostor = mail("Stück 0", "a\n0\n", { from: '"feed@shop.example" <other@else.example>' });
    const messages = [
      impostor,
      message({ subject: "Stück" }),
      mail("Stück 1"),
      mail("News"),
      mail("Stück 2"),
      markedByAnother,
    ];
    const { options, inbox } = await server.account(messages);
    const before = await inbox();
    const filter = { ...options, from: "feed@shop.example", subject: "stück" };
    const sources = await fromMailbox(filter);
    expect(sources.map(({ name }) => name)).toEqual(["Stück 1.csv", "Stück 2.csv"]);
    expect(await readCsv(sources[0]).toArray()).toEqual([{ a: "1" }]);
    expect(await namesIn({ ...filter, maxMessages: 1 })).toEqual(["Stück 1.csv"]);
    expect(await namesIn({ ...options, from: "*@else.example", useBody: true })).toEqual(["body.txt"]);
    expect(await namesIn({ ...options, subject: "marked" })).toEqual([]);
    await confirmAll(sources);
    expect(await inbox()).toEqual(before);
  });

  test("asks the server to search for no text that servers treat in their own ways", async () => {
    const { options } = await oldServer.account([mail("Stückliste"), mail("News")]);
    let said = "";
    const relay = createServer((client) => {
      client.on("data", (bytes) => (said += bytes));
      const upstream = connect(oldServer.plainPort, options.host).on("error", () => {});
      client
        .on("error", () => {})
        .pipe(upstream)
        .pipe(client);
    });
    await once(relay.listen(0, options.host), "listening");
    const filter = { subject: "tückl", from: "*ed@shop.*" };
    const names = await namesIn({ ...options, ...filter, port: relay.address().port, secure: false });
    relay.close();
    expect([names, said.match(/SEARCH.*/g)]).toEqual([["Stückliste.csv"], ["SEARCH UNDELETED"]]);
  });

  test("deletes a message once all its sources are confirmed, and no other", async () => {
    const two = message({ subject: "two", attachments: ["x", "y"].map((name) => ({ name, content: "a\n" })) });
    const { options, inbox } = await server.account([markedByAnother, two, mail("unconfirmed")]);
    const [x, y] = await fromMailbox({ ...options, deleteFromServer: true });
    await confirmAll([x, x]);
    expect(await inbox()).toEqual(["marked \\Deleted", "two", "unconfirmed"]);
    await y.confirm();
    expect(await inbox()).toEqual(["marked \\Deleted", "unconfirmed"]);
  });

  test("only marks a message where an expunge would take others with it", async () => {
    const { options, inbox } = await oldServer.account([markedByAnother, mail("one")]);
    const plain = { ...options, port: oldServer.plainPort, secure: false, deleteFromServer: true };
    await confirmAll(await fromMailbox(plain));
    expect(await inbox()).toEqual(["marked \\Deleted", "one \\Deleted"]);
    expect(await namesIn(plain)).toEqual([]);
  });

  test("deletes nothing in a folder that was replaced meanwhile", async () => {
    const { options, withClient } = await server.account([]);
    const fill = (subject) =>
      withClient((client) => client.mailboxCreate("Feeds").then(() => client.append("Feeds", mail(subject))));
    await fill("old");
    const [source] = await fromMailbox({ ...options, mailbox: "Feeds", deleteFromServer: true });
    await withClient((client) => client.mailboxDelete("Feeds"));
    await fill("new");
    expect((await failureOf(source.confirm())).code).toBe("SOURCE_MAIL_DELETE");
    expect(await namesIn({ ...options, mailbox: "Feeds" })).toEqual(["new.csv"]);
  });

  test("verifies the certificate, and insists on STARTTLS when asked to", async () => {
    const { options } = await server.account([mail("one")]);
    const upgrading = { ...options, port: server.plainPort, secure: "starttls" };
    expect(await namesIn(upgrading)).toEqual(["one.csv"]);
    for (const each of [options, upgrading]) {
      expect((await failureOf(fromMailbox({ ...each, tls: undefined }))).message).toMatch(/self.signed certificate/);
    }
    expect((await failureOf(fromMailbox({ ...upgrading, port: oldServer.plainPort }))).message).toContain("STARTTLS");
  });

  test.each([
    [{ auth: { user: "ann", pass: "SECRET" } }, "SOURCE_MAIL_AUTH"],
    [{ auth: "ann:SECRET" }, "OPTION_INVALID"],
    [{ mailbox: "Nowhere" }, "SOURCE_MAIL_FAILED"],
    [{ maxBufferedBytes: 100 }, "LIMIT_BUFFERED_BYTES"],
  ])("fails on %j without showing the password", async (change, code) => {
    const { options } = await server.account([mail("one")]);
    const error = await failureOf(fromMailbox({ ...options, ...change }));
    expect(error.code).toBe(code);
    expect(inspect(error, { depth: 9 })).not.toMatch(new RegExp(`SECRET|${PASSWORD}`));
  });

  test("gives up on a silent server, or when it is aborted", async () => {
    const [host, port] = (await httpServer(() => {})).host.split(":");
    const silent = { host, port: Number(port), secure: false, auth: { user: "ann", pass: "-" } };
    expect((await failureOf(fromMailbox({ ...silent, stallTimeoutMs: 200 }))).code).toBe("SOURCE_MAIL_FAILED");
    await expect(fromMailbox({ ...silent, signal: AbortSignal.timeout(200) })).rejects.toMatchObject({
      name: "TimeoutError",
    });
  });
});

describe("the command", () => {
  async function run(args, environment) {
    const cwd = folderWith();
    const env = {
      ...process.env,
      ROWTREE_IMAP_PASSWORD: PASSWORD,
      NODE_EXTRA_CA_CERTS: server.certificate,
      ...environment,
    };
    return { cwd, ...(await startRowtree(args, { cwd, env }).ended) };
  }
  const DELETING = ["--delete-from-server", "-o", "out.xml"];

  test("deletes what it converted, and keeps what it could not", async () => {
    const { url, inbox } = await server.account([mail("good"), mail("bad", '"open\n'), mail("fine")]);
    const { cwd, status } = await run(["csv-to-xml", `${url}/INBOX`, ...DELETING]);
    expect(status).toBe(3);
    expect(readFileSync(join(cwd, "out.xml"), "utf8")).toMatch(/good\.csv.*bad\.csv.*fine\.csv/);
    expect(await inbox()).toEqual(["bad"]);
  });

  test("keeps a message with a rejected row, unless that row is saved", async () => {
    const { url, inbox } = await server.account([mail("good"), mail("short", "a,b\n1,2\n3,4,5\n6,7\n")]);
    const args = ["csv-to-xml", url, "--layout", "records", ...DELETING];
    const { stderr } = await run([...args, "--on-invalid-row", "warn"]);
    expect([stderr, await inbox()]).toEqual([expect.stringContaining("--rejects"), ["short"]]);
    await run([...args, "--rejects", "rejects.csv"]);
    expect(await inbox()).toEqual([]);
  });

  test.each([
    ["a conversion that fails", '"open\n', DELETING, 1],
    ["an output that cannot be written", "a\n", ["--delete-from-server", "-o", "missing/out.xml"], 1],
    ["standard output", "a\n", ["--delete-from-server"], 2],
    ["a device as output", "a\n", ["--delete-from-server", "-o", "/dev/null"], 2],
  ])("leaves the message after %s", async (_, content, flags, expectedStatus) => {
    const { url, inbox } = await server.account([mail("one", content)]);
    const { cwd, status } = await run(["csv-to-xml", url, ...flags]);
    expect([status, readdirSync(cwd), await inbox()]).toEqual([expectedStatus, [], ["one"]]);
  });

  test("has the output and its folder on the disk before it deletes", async () => {
    const { url, inbox } = await server.account([mail("one")]);
    const failing = `const fs = require("fs"); fs.fsyncSync = (fd) => { if (fs.fstatSync(fd).isDirectory()) throw new Error("lost") }`;
    const NODE_OPTIONS = `--require ${join(folderWith({ "failing.cjs": failing }), "failing.cjs")}`;
    const { status, stderr } = await run(["csv-to-xml", url, ...DELETING], { NODE_OPTIONS });
    expect([status, stderr, await inbox()]).toEqual([1, expect.stringContaining("lost"), ["one"]]);
  });

  test("takes one message at a time", async () => {
    const { plainUrl, inbox } = await server.account([mail("one"), mail("two")]);
    expect((await run(["read-csv", plainUrl, "--max-messages", "1", ...DELETING])).status).toBe(0);
    expect(await inbox()).toEqual(["two"]);
  });

  test("appends the tables of several messages", async () => {
    const { plainUrl, inbox } = await server.account([mail("one", "a,b\n1,2\n"), mail("two", "a,b\n3,4\n")]);
    const { cwd } = await run(["convert", plainUrl, "--delete-from-server", "-o", "out.csv"]);
    expect([readFileSync(join(cwd, "out.csv"), "utf8"), await inbox()]).toEqual(["a,b\r\n1,2\r\n3,4\r\n", []]);
  });

  test("does not let inspect, which converts nothing, delete a message", async () => {
    const { url, inbox } = await server.account([mail("one")]);
    await run(["inspect", url, ...DELETING]);
    expect(await inbox()).toEqual(["one"]);
  });

  test("logs in without TLS only when allowed to", async () => {
    const { plainUrl } = await oldServer.account([mail("one")]);
    expect(await run(["read-csv", plainUrl])).toMatchObject({ status: 1, stderr: expect.stringContaining("STARTTLS") });
    expect((await run(["read-csv", plainUrl, "--allow-plain-text"])).stdout).toBe('{"a":"1"}\n');
  });

  test("takes the password from the environment only", async () => {
    const { url } = await server.account([]);
    for (const operand of [url, url.replace("@", ":SECRET@")]) {
      const { status, stderr } = await run(["read-csv", operand], { ROWTREE_IMAP_PASSWORD: "" });
      expect({ status, stderr }).toEqual({
        status: 2,
        stderr: expect.stringMatching(/^(?!.*SECRET).*ROWTREE_IMAP_PASSWORD/),
      });
    }
  });
});
