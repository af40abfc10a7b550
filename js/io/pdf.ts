/** The files that a PDF holds. The library is large, so it loads only once a PDF is met. */
export async function pdfAttachments(bytes: Uint8Array): Promise<{ name: string; data: Uint8Array }[]> {
  const { ParseSpeeds, PDFDocument } = await import("@cantoo/pdf-lib");
  // At other speeds it waits for timers, which a browser slows to one a second in a background tab.
  const options = { updateMetadata: false, password: "", parseSpeed: ParseSpeeds.Fastest };
  return (await PDFDocument.load(bytes, options)).getAttachments();
}
