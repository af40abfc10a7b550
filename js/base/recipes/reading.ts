// The recipes that read XML. They load without the code lists of the others.
import { camtStatement } from "./camt.js";
import { receivedInvoices } from "./received-invoices.js";

export const readingRecipes = [camtStatement, receivedInvoices];
