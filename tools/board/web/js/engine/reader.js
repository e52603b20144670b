// A worker that reads one file with the WebAssembly engine's reader, so that a long one does not hold up the page.

self.onmessage = async ({ data: { module, file, notation } }) => {
  try {
    const { readAsPgn } = await import(module);
    self.postMessage({ entries: readAsPgn(new Uint8Array(await file.arrayBuffer()), notation) });
  } catch (error) {
    self.postMessage({ error: error instanceof Error ? error.message : String(error) });
  }
};
