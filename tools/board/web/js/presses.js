// The second half of a double press does nothing, since what is under it may have changed.

const REPEAT_MILLIS = 450;
const REPEAT_PIXELS = 16;

/** A control with `data-repeats` means the same each time, so it may be pressed quickly. @param {Document} document */
export function ignoreRepeatedPresses(document) {
  /** The last press that counted. One by keyboard has no place. @type {{event: MouseEvent, byKey: boolean} | null} */
  let last = null;

  const isRepeat = (/** @type {MouseEvent} */ event, /** @type {boolean} */ byKey) => {
    if (last?.byKey !== byKey || event.timeStamp - last.event.timeStamp > REPEAT_MILLIS) return false;
    const { target, clientX, clientY } = last.event;
    const isWanted = event.target === target && target instanceof Element && target.closest("[data-repeats]");
    const isText = event.target === target && target instanceof Element && target.closest("input, textarea, p");
    const isNear = byKey || Math.hypot(event.clientX - clientX, event.clientY - clientY) < REPEAT_PIXELS;
    return isNear && !isWanted && !isText;
  };

  const onClick = (/** @type {MouseEvent} */ event) => {
    // A shortcut makes a click of its own, and a label passes one on to its field.
    if (!event.isTrusted || event.timeStamp === last?.event.timeStamp) return;
    const byKey = event.detail === 0;
    if (!isRepeat(event, byKey)) last = { event, byKey };
    else swallow(event);
  };

  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const isPress = event.key === "Enter" || event.key === " ";
    if (!isPress) last = null;
    else if (event.repeat && document.activeElement?.matches("button:not([data-repeats])")) swallow(event);
  };

  document.addEventListener("click", onClick, true);
  document.addEventListener("keydown", onKey, true);
  // A list of choices opens as the button goes down.
  document.addEventListener("mousedown", (event) => isRepeat(event, false) && swallow(event), true);
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}
