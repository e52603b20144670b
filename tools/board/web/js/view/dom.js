// Views are trees of plain objects. `draw` changes the document to match one, and leaves alone what already does,
// so that focus, scrolling and a click in progress survive. Text only ever becomes text.

const SVG = "http://www.w3.org/2000/svg";

/**
 * Any other property is an attribute.
 * @typedef {object} Behaviour
 * @property {string} [key] An element is replaced when this changes.
 * @property {string} [value]
 * @property {Record<string, string>} [style]
 * @property {(element: HTMLElement) => void} [drawn] Called after each drawing.
 * @property {(event: MouseEvent) => unknown} [onclick]
 * @property {(event: KeyboardEvent) => unknown} [onkeydown]
 * @property {(event: {target: HTMLInputElement}) => unknown} [oninput]
 * @property {(event: {target: HTMLInputElement}) => unknown} [onchange]
 */
/** @typedef {Behaviour & Record<string, unknown>} Props */
/** @typedef {{tag: string, props: Props, children: (View | string)[]}} View */
/** @typedef {View | string | number | boolean | null | undefined} Child */

/**
 * @param {string} selector A tag with any classes, as `button.primary`.
 * @param {Props} props
 * @param {(Child | Child[])[]} children One that is false or missing keeps its place, so the others keep theirs.
 * @returns {View}
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  if (classes.length > 0) props.class = names(...classes, /** @type {string} */ (props.class));
  const settle = (/** @type {Child} */ child) => (typeof child === "number" ? `${child}` : child || "");
  return { tag, props, children: /** @type {(View | string)[]} */ (children.flat().map(settle)) };
}

/** Joins those that are there. @param {unknown[]} parts */
export function names(...parts) {
  return parts.filter(Boolean).join(" ");
}

/** @type {WeakMap<Node, View>} */
const views = new WeakMap();

/** @param {Element} root @param {View[]} children @param {(handler: () => unknown) => void} run Runs each handler. */
export function draw(root, children, run) {
  /** @type {(() => void)[]} */
  const hooks = [];

  /** @param {Element} parent @param {(View | string)[]} wanted */
  function drawChildren(parent, wanted) {
    let node = parent.firstChild;
    for (const view of wanted) {
      const fitting = node && fits(node, view) ? node : parent.insertBefore(create(parent, view), node);
      if (fitting !== node) node?.remove();
      if (typeof view !== "string") drawElement(/** @type {HTMLElement} */ (fitting), view);
      else if (fitting.nodeValue !== view) fitting.nodeValue = view;
      node = fitting.nextSibling;
    }
    while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
  }

  /** @param {HTMLElement} element @param {View} view */
  function drawElement(element, view) {
    const old = views.get(element)?.props ?? {};
    const { key: _, value, style, drawn, ...rest } = view.props;
    views.set(element, view);
    for (const name in old) if (!(name in view.props)) element.removeAttribute(name);
    for (const [name, setting] of Object.entries(rest)) {
      if (name.startsWith("on")) listen(element, name);
      else if (setting !== old[name]) setAttribute(element, name, setting);
    }
    Object.assign(element.style, style);
    drawChildren(element, view.children);
    if (value !== undefined) setValue(/** @type {HTMLInputElement} */ (element), value);
    if (drawn) hooks.push(() => drawn(element));
  }

  /** @param {HTMLElement} element @param {string} name */
  function listen(element, name) {
    const handlers = /** @type {Record<string, unknown>} */ (/** @type {unknown} */ (element));
    handlers[name] ??= (/** @type {Event} */ event) => {
      const handler = views.get(element)?.props[name];
      if (typeof handler === "function") run(() => handler(event));
    };
  }

  drawChildren(root, children);
  for (const hook of hooks) hook();
}

/** @param {Node} node @param {View | string} view */
function fits(node, view) {
  if (typeof view === "string") return node.nodeType === Node.TEXT_NODE;
  return views.get(node)?.tag === view.tag && views.get(node)?.props.key === view.props.key;
}

/** @param {Element} parent @param {View | string} view */
function create(parent, view) {
  if (typeof view === "string") return document.createTextNode(view);
  const isSvg = view.tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, view.tag) : document.createElement(view.tag);
}

/** @param {Element} element @param {string} name @param {unknown} value */
function setAttribute(element, name, value) {
  const isAbsent = value === undefined || value === null || (value === false && !name.startsWith("aria-"));
  if (isAbsent) element.removeAttribute(name);
  else element.setAttribute(name, String(value));
}

/** Text that is being typed is left as it is. @param {HTMLInputElement} field @param {string} value */
function setValue(field, value) {
  const isTyping = field === document.activeElement && field.matches(":read-write");
  if (!isTyping && field.value !== value) field.value = value;
}
