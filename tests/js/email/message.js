function part({ name, content, type = "text/csv", disposition = "attachment" }) {
  const filename = name ? `; filename*=UTF-8''${encodeURIComponent(name)}` : "";
  const lines = Buffer.from(content)
    .toString("base64")
    .match(/.{1,76}/g);
  return [
    `Content-Type: ${type}`,
    `Content-Disposition: ${disposition}${filename}`,
    "Content-Transfer-Encoding: base64",
    "",
    ...lines,
  ];
}

/** A message in the .eml format. An attachment is { name, content, type, disposition }. */
export function message({ from = "Shop <feed@shop.example>", subject = "Stock", body = "Hello", attachments = [] }) {
  return [
    `From: ${from}`,
    `Subject: =?UTF-8?B?${Buffer.from(subject).toString("base64")}?=`,
    "Date: Mon, 04 Jan 2027 10:00:00 +0100",
    "MIME-Version: 1.0",
    'Content-Type: multipart/mixed; boundary="next part"',
    "",
    "--next part",
    "Content-Type: text/plain; charset=utf-8",
    "",
    body,
    ...attachments.flatMap((attachment) => ["--next part", ...part(attachment)]),
    "--next part--",
    "",
  ].join("\r\n");
}
