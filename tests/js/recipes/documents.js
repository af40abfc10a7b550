// Small statements and invoices, written from their facts.
const signed = (amount, currency = "EUR") =>
  `<Amt Ccy="${currency}">${String(amount).replace("-", "")}</Amt><CdtDbtInd>${amount < 0 ? "DBIT" : "CRDT"}</CdtDbtInd>`;
const day = (number) => `2027-01-${String(number).padStart(2, "0")}`;
const tag = (name, content) => (content === undefined ? "" : `<${name}>${content}</${name}>`);

export const detail = ({ amount, currency = "EUR", name, more = "" }) =>
  tag(
    "TxDtls",
    `${amount ? `<Amt Ccy="${currency}">${amount}</Amt>` : ""}${more}${tag("RltdPties", tag("Dbtr", tag("Nm", name)))}`,
  );

export const entry = (amount, { on = 15, reference, status = "BOOK", details = [], more = "" } = {}) =>
  `<Ntry>${signed(amount)}<Sts>${status}</Sts><BookgDt><Dt>${day(on)}</Dt></BookgDt>${tag("AcctSvcrRef", reference)}` +
  `${more}<NtryDtls>${details.map(detail).join("")}</NtryDtls></Ntry>`;

const ELEMENTS = {
  52: ["BkToCstmrAcctRpt", "Rpt"],
  53: ["BkToCstmrStmt", "Stmt"],
  54: ["BkToCstmrDbtCdtNtfctn", "Ntfctn"],
};

/** `from` and `to` are balances as [amount, day], and `page` is [number, isLast]. */
export function camt({ kind = 53, id = "S", number, from, to, page }, ...entries) {
  const [message, statement] = ELEMENTS[kind];
  const balance = (code, [amount, on] = []) =>
    on
      ? `<Bal><Tp><CdOrPrtry><Cd>${code}</Cd></CdOrPrtry></Tp>${signed(amount)}<Dt><Dt>${day(on)}</Dt></Dt></Bal>`
      : "";
  const paging = tag("MsgPgntn", page && tag("PgNb", page[0]) + tag("LastPgInd", page[1]));
  return (
    `<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.0${kind}.001.04"><${message}>` +
    `<GrpHdr><MsgId>M</MsgId>${paging}</GrpHdr><${statement}><Id>${id}</Id>${tag("ElctrncSeqNb", number)}<Acct><Id><IBAN>DE02</IBAN></Id></Acct>` +
    `${balance("OPBD", from)}${balance("CLBD", to)}${entries.join("")}</${statement}></${message}></Document>`
  );
}

const UBL = "urn:oasis:names:specification:ubl:schema:xsd:";

export const invoice = ({ number = "7", seller = "Oak", type = 380, gross = "121.00", more = "" } = {}) =>
  `<Invoice xmlns="${UBL}Invoice-2" xmlns:a="${UBL}CommonAggregateComponents-2" xmlns:b="${UBL}CommonBasicComponents-2">` +
  `<b:ID>${number}</b:ID><b:IssueDate>2027-01-15</b:IssueDate><b:InvoiceTypeCode>${type}</b:InvoiceTypeCode>` +
  `<a:AccountingSupplierParty><a:Party><a:PartyName><b:Name>${seller}</b:Name></a:PartyName></a:Party></a:AccountingSupplierParty>` +
  `${more}<a:LegalMonetaryTotal><b:TaxInclusiveAmount>${gross}</b:TaxInclusiveAmount></a:LegalMonetaryTotal></Invoice>`;
