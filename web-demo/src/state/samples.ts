import catalog from "../../../examples/catalog.xml";
import invoices from "../../../examples/invoices.csv";
import invoiceSettings from "../../../examples/invoices.json";
import mapping from "../../../examples/payments/mapping.json";
import payments from "../../../examples/payments/payments.csv";
import paymentsSchema from "../../../examples/payments/payments.xsd";
import products from "../../../examples/products.csv";
import type { Settings } from "../job/settings.js";
import { receive } from "./intake.js";
import { change, markSaved, startOver } from "./session.js";

export interface Sample {
  label: string;
  hint: string;
  files: Record<string, string>;
  settings?: Settings;
}

export const SAMPLES: Sample[] = [
  { label: "Product list", hint: "CSV to XML", files: { "products.csv": products } },
  { label: "Catalog", hint: "XML to CSV", files: { "catalog.xml": catalog } },
  {
    label: "Invoices",
    hint: "CSV to nested XML",
    files: { "invoices.csv": invoices },
    settings: { hierarchy: invoiceSettings.hierarchy } as Settings,
  },
  {
    label: "Bank payments",
    hint: "CSV to XML by schema",
    files: { "payments.csv": payments, "payments.xsd": paymentsSchema },
    settings: mapping as Settings,
  },
];

export async function openSample({ files, settings = {} }: Sample): Promise<void> {
  startOver();
  change(settings);
  markSaved();
  await receive(Object.entries(files).map(([name, text]) => new File([text], name)));
}
