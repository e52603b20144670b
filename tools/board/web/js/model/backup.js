// All of My games as one file. Seats in online games are secrets, so they stay out of it.

const [FORMAT, VERSION] = ["ninefold-backup", 1];

/** @param {import("./library.js").Library} library */
export function writeBackup(library) {
  return JSON.stringify({ format: FORMAT, version: VERSION, items: library.all() });
}

/** @param {Blob} file */
export async function isBackup(file) {
  return new RegExp(`^\\s*\\{\\s*"format":\\s*"${FORMAT}"`).test(await file.slice(0, 100).text());
}

/** Adds what the library lacks, and gives how many items that was. @param {import("./library.js").Library} library @param {string} text @param {() => string} newId */
export function restoreBackup(library, text, newId) {
  /** @type {{version: number, items: Item[]}} */
  const { version, items } = JSON.parse(text);
  if (version !== VERSION) throw new Error(`the backup has version ${version}, and this page reads ${VERSION}`);
  const damaged = items.findIndex((item) => !library.canHold(item));
  if (damaged >= 0) throw new Error(`item ${damaged + 1} of the backup is damaged, so nothing was restored`);
  const contents = (/** @type {Item} */ item) =>
    JSON.stringify(item.kind === "study" ? [item.created, item.pgn] : [item.created, item.moves, item.reason]);
  const known = new Set(library.all().map(contents));
  const added = items.filter((item) => !known.has(contents(item)));
  for (const item of added) {
    const own = library.game(item.id) ?? library.study(item.id);
    // The server has the last word on an online game. Of any other, both versions are kept.
    if (!own) library.save(item, item.updated);
    else if (!("online" in own)) library.save({ ...item, id: newId() }, item.updated);
  }
  return added.length;
}
