// `index.jsx` says why this is here.

export * from "../engine-in-browser.js";
