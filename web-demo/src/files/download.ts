/** A browser does not say when a download has ended. This is ample time for it to copy `bytes` to a slow disk. */
export function downloadMilliseconds(bytes: number): number {
  return 60_000 + bytes / 20_000;
}

export function download(content: Blob, name: string): void {
  const link = document.createElement("a");
  // With this type, no browser shows the file as a page of this origin, or changes its extension.
  link.href = URL.createObjectURL(content.slice(0, content.size, "application/octet-stream"));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), downloadMilliseconds(0));
}
