// Vite's dev server moves a package's `.js` entries to a cache, where the files that they name are missing.
// It leaves an entry with this extension in its place.

export * from "../browser.js";
