// Buttons, fields and cards.

import { h } from "./dom.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./dom.js").Props} Props */

/** A button is replaced when its label changes, so a click never lands on another action. @param {string} label @param {() => unknown} onclick @param {Props} props */
export function button(label, onclick, props = {}) {
  return h("button", { type: "button", key: label, onclick, ...props }, label);
}

/** @param {string} label @param {() => unknown} onclick @param {Props} props */
export function primary(label, onclick, props = {}) {
  return button(label, onclick, { class: "primary", ...props });
}

/** @param {(Child | Child[])[]} children */
export function row(...children) {
  return h("div.row", {}, ...children);
}

/** @param {string} title @param {(Child | Child[])[]} children */
export function card(title, ...children) {
  return h("section.card", { key: title, "aria-label": title }, ...children);
}

/** @param {Child} text */
export function muted(text) {
  return h("p.muted", {}, text);
}

/** Why something failed, if it did. @param {string | null} text */
export function fault(text) {
  return h("p.fault", { role: "alert" }, text);
}

/** @param {string[][]} choices Each is a value and its label. @param {string} value @param {(value: string) => unknown} choose @param {Props} props */
export function select(choices, value, choose, props = {}) {
  const options = choices.map(([value, label]) => h("option", { value }, label));
  return h("select", { value, onchange: ({ target }) => choose(target.value), ...props }, options);
}

/** @param {string} label @param {Child} control */
export function field(label, control) {
  return h("label", { key: label }, label, control);
}

/** @param {string} value @param {(value: string) => unknown} type @param {Props} props */
export function input(value, type, props = {}) {
  return h("input", { value, oninput: ({ target }) => type(target.value), ...props });
}

/** Text with a Copy button. @param {import("../control/page.js").Page} page @param {string} label @param {string} value */
export function copyable(page, label, value) {
  const copy = () => page.say(page.platform.copy(value) ? "copied" : "the browser did not allow copying");
  const text = value.includes("\n")
    ? h("textarea", { value, readonly: true, rows: 5 })
    : h("input", { value, readonly: true });
  return h("div.copyable", {}, field(label, text), button("Copy", copy, { "aria-label": `Copy: ${label}` }));
}
