// A worker that makes one plain call to the WebAssembly package, so that it does not hold up the page.

self.onmessage = async ({ data: { module, name, request } }) => {
  try {
    const { Position, readAsPgn } = await import(module);
    if (name === "read") {
      const bytes = new Uint8Array(await request.file.arrayBuffer());
      return self.postMessage({ answer: readAsPgn(bytes, request.notation) });
    }
    const position = new Position(request.start);
    const answer = [position.openings(request.rules)];
    for (const move of request.moves) {
      position.play(move);
      answer.push(position.openings(request.rules));
    }
    self.postMessage({ answer });
  } catch (error) {
    self.postMessage({ error: error instanceof Error ? error.message : String(error) });
  }
};
