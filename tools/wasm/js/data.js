// The networks and opening trees, each of which is fetched when the module first needs it.

// Bundlers look for just this form.
/** @type {Record<string, URL>} */
const FILES = {
  "standard.nnue": new URL("../dist/standard.nnue", import.meta.url),
  "codingame.nnue": new URL("../dist/codingame.nnue", import.meta.url),
  "guide.nnue": new URL("../dist/guide.nnue", import.meta.url),
  "standard.tree": new URL("../dist/standard.tree", import.meta.url),
  "codingame.tree": new URL("../dist/codingame.tree", import.meta.url),
};

/** The module cannot wait for a promise. A page's own thread may block for text, but not for bytes. @param {URL} url @returns {Uint8Array} */
let read = (url) => {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.status !== 200) throw new Error(`${url} could not be loaded: the server answered ${request.status}`);
  const text = request.responseText;
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
};

/** @param {(url: URL) => Uint8Array} reader */
export function readWith(reader) {
  read = reader;
}

/** @param {string} path @returns {Uint8Array} */
export function fetchData(path) {
  return read(FILES[path.slice(path.lastIndexOf("/") + 1)]);
}
