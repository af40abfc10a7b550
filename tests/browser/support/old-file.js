// These run in the page. A headless browser has no save dialog, so the first stands in for the user's answer to it.

/** The user picks a file that has content. Its disk stalls after the first write, which leaves time to cancel. */
export function pickingAnOldFile() {
  window.showSaveFilePicker = async () => {
    const handle = await (await navigator.storage.getDirectory()).getFileHandle("old.xml", { create: true });
    const first = await handle.createWritable();
    await first.write("old");
    await first.close();
    const writable = await handle.createWritable();
    const write = writable.write.bind(writable);
    writable.write = (chunk) => write(chunk).then(() => new Promise(() => (window.isWriting = true)));
    handle.createWritable = async () => writable;
    return handle;
  };
}

export async function readOldFile() {
  const handle = await (await navigator.storage.getDirectory()).getFileHandle("old.xml");
  return (await handle.getFile()).text();
}
