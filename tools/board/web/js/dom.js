// Small helpers for the page. Text only ever goes in as text, never as markup.

/** @type {Side[]} */
export const SIDES = ["x", "o"];

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** A button or form field. @param {string} id */
export function control(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** @param {string} id */
export function dialog(id) {
  return /** @type {HTMLDialogElement} */ (byId(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** Replaces children, and keeps the keyboard's focus at the same place among the buttons.
 * @param {HTMLElement} parent
 * @param {(Node | string)[]} children
 */
export function refill(parent, children) {
  const focused = [...parent.querySelectorAll("button")].findIndex((button) => button.matches(":focus"));
  parent.replaceChildren(...children);
  parent.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
}

/** Unchanged text is left alone, so that a screen reader does not repeat it.
 * @param {Element} element
 * @param {string} text
 */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

let noticeTimer = 0;

/** Shows a message above the page for a while. @param {string} text @param {boolean} lasting */
export function notify(text, lasting = false) {
  say(byId("notice"), text);
  clearTimeout(noticeTimer);
  if (!lasting) noticeTimer = setTimeout(() => say(byId("notice"), ""), 6000);
}

/** @param {unknown} error */
export function sentence(error) {
  const text = error instanceof Error ? error.message : String(error);
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}

/** Storage may be switched off or full, and the page must work all the same.
 * @param {"localStorage" | "sessionStorage"} area
 */
function storage(area) {
  /** @type {Map<string, string>} */
  const fallback = new Map();
  return {
    /** @param {string} key */
    get(key) {
      try {
        return window[area].getItem(key) ?? fallback.get(key) ?? null;
      } catch {
        return fallback.get(key) ?? null;
      }
    },
    /** @param {string} key @param {string} value */
    set(key, value) {
      try {
        window[area].setItem(key, value);
      } catch {
        fallback.set(key, value);
      }
    },
  };
}

export const browserStore = storage("localStorage");
export const tabStore = storage("sessionStorage");
