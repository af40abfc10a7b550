// Imported only when a recipe is asked for.
import { camtStatement } from "./camt.js";
import { ciiInvoices, ublInvoices } from "./received-invoices.js";
import { sepaDebit, sepaTransfer } from "./sepa.js";
import { ublInvoice } from "./ubl-invoice.js";
import { googleMerchant, sitemap } from "./web.js";

export const catalogue = [
  sepaTransfer,
  sepaDebit,
  ublInvoice,
  googleMerchant,
  sitemap,
  camtStatement,
  ublInvoices,
  ciiInvoices,
];
