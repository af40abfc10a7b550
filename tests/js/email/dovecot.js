// A real IMAP server on loopback, with its own configuration, certificate and mail folders.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { userInfo } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ImapFlow } from "imapflow";
import { which } from "../../../scripts/lib/shell.js";
import { folderWith } from "../support/index.js";

export const PASSWORD = "open-sesame";
const HOST = "127.0.0.1";

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, HOST));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

/** Dovecot refuses to handle mail as root, and any other user can only be themselves. */
function accounts() {
  const { username, uid } = userInfo();
  const owner = uid === 0 ? "dovecot" : username;
  const group = execFileSync("id", ["-gn", owner], { encoding: "utf8" }).trim();
  return { owner, group, login: uid === 0 ? "dovenull" : username };
}

function configuration(folder, [plainPort, tlsPort], more) {
  const { owner, group, login } = accounts();
  return `
base_dir = ${folder}/run
state_dir = ${folder}/state
log_path = ${folder}/log
protocols = imap
listen = ${HOST}
default_internal_user = ${owner}
default_internal_group = ${group}
default_login_user = ${login}
first_valid_uid = 1
mail_location = maildir:${folder}/mail/%u
mail_fsync = never
auth_failure_delay = 0
ssl_cert = <${folder}/cert.pem
ssl_key = <${folder}/key.pem
passdb {
  driver = static
  args = password=${PASSWORD}
}
userdb {
  driver = static
  args = uid=${owner} gid=${group} home=${folder}/mail/%u
}
service anvil {
  chroot =
  unix_listener anvil-auth-penalty {
    mode = 0
  }
}
service imap-login {
  chroot =
  inet_listener imap {
    port = ${plainPort}
  }
  inet_listener imaps {
    port = ${tlsPort}
  }
}
${more}
`;
}

async function untilListening(port, child) {
  while (child.exitCode === null) {
    const socket = connect(port, HOST);
    const isUp = await once(socket, "data").catch(() => false);
    socket.destroy();
    if (isUp) return;
    await sleep(50);
  }
  throw new Error(`dovecot ended with code ${child.exitCode}`);
}

/** `more` is further configuration. Any user's name logs in with PASSWORD, and has a mailbox of its own. */
export async function startDovecot(more = "") {
  const folder = folderWith();
  chmodSync(folder, 0o755);
  mkdirSync(join(folder, "mail"));
  chmodSync(join(folder, "mail"), 0o777);
  const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", "key.pem"];
  const subject = ["-subj", "/CN=rowtree test", "-addext", `subjectAltName=IP:${HOST}`];
  execFileSync("openssl", ["req", "-x509", ...key, ...subject, "-out", "cert.pem"], { cwd: folder, stdio: "pipe" });
  const ports = await freePorts(2);
  const settings = join(folder, "dovecot.conf");
  writeFileSync(settings, configuration(folder, ports, more));
  const child = spawn(which("dovecot") ?? "/usr/sbin/dovecot", ["-F", "-c", settings], {
    stdio: ["ignore", "ignore", "inherit"],
  });
  await untilListening(ports[0], child);
  const certificate = join(folder, "cert.pem");
  let users = 0;
  return {
    certificate,
    plainPort: ports[0],
    account: (messages) => account(`user${users++}`, ports, readFileSync(certificate), messages),
    stop: () => (child.kill(), once(child, "exit")),
  };
}

/** A new user whose inbox holds `messages`, each its text or [text, flags]. */
async function account(user, [plainPort, tlsPort], ca, messages) {
  const auth = { user, pass: PASSWORD };
  async function withClient(act) {
    const client = new ImapFlow({ host: HOST, port: plainPort, secure: false, doSTARTTLS: false, auth, logger: false });
    await client.connect();
    await client.mailboxOpen("INBOX");
    return act(client).finally(() => client.logout());
  }
  await withClient(async (client) => {
    for (const each of messages) await client.append("INBOX", ...[each].flat());
  });
  return {
    withClient,
    options: { host: HOST, port: tlsPort, tls: { ca }, auth },
    url: `imaps://${user}@${HOST}:${tlsPort}`,
    plainUrl: `imap://${user}@${HOST}:${plainPort}`,
    /** Each message's subject, and any flags after it. */
    inbox: () =>
      withClient(async (client) => {
        const all = client.mailbox.exists > 0 ? await client.fetchAll("1:*", { envelope: true, flags: true }) : [];
        return all.map(({ envelope, flags }) =>
          [envelope.subject, ...[...flags].filter((flag) => flag !== "\\Recent")].join(" "),
        );
      }),
  };
}
