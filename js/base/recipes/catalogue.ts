// Imported only when a recipe is asked for.
import { readingRecipes } from "./reading.js";
import { sepaDebit, sepaTransfer } from "./sepa.js";
import { ublInvoice } from "./ubl-invoice.js";
import { googleMerchant, sitemap } from "./web.js";

export const catalogue = [sepaTransfer, sepaDebit, ublInvoice, googleMerchant, sitemap, ...readingRecipes];
